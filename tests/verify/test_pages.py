import re

import pytest

from refgen.engine import Engine
from refgen.plan.fingerprints import fingerprints
from tests.support import game_model
from tests.verify.odd_games import odd_game
from tests.verify.showcase import page_faults, pages_of

GUNS = "demo/guns.html"
CELL = "<td>2</td>"
THOROUGH_SEEDS = [pytest.param(seed, marks=pytest.mark.thorough) for seed in range(10, 150)]


def edited(pages, path, old, new):
    assert old in pages[path]
    return pages[path].replace(old, new, 1)


def article(page):
    return re.search("<article.*</article>", page, re.DOTALL)[0]


def test_clean_pages_raise_no_alarm(showcase, showcase_pages):
    assert len(showcase_pages) == 12
    for path, html in showcase_pages.items():
        assert page_faults(showcase, path, html) == []


def test_a_wrong_digit_is_named_by_card_row_and_column(showcase, showcase_pages):
    assert page_faults(showcase, GUNS, edited(showcase_pages, GUNS, CELL, "<td>1</td>")) == [
        "Card 'guns' (Guns), block 2 (gun_repair), row 2 ('51–75'), column 3 ('Back in (turns)'): "
        "prints '1', but for Roll 51 the engine gives '2'."
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("51–75", "52–75", "row 2 ('52–75'), column 1 ('Roll'): should hold Roll 51 too."),
        ("51–75", "50–75", "and row 2 ('50–75'), column 1 ('Roll'): both hold Roll 50."),
        ("76–100", "76–101", "holds Roll 101, which it does not in the rule."),
        ("11–44", "11–47", "'11–47' is not a value or range of this input"),
        ("51–75", "fifty", "'fifty' is not a value or range of this input"),
        ("<ol>", '<ol start="2">', "'Check cover.' is numbered 2, not 1."),
        ("§4<", "§41<", "the band should have '§4'"),
        ("rev. 3", "rev. 3.1", "the band should have 'rev. 3'"),
        ("</section>", "<p>Add 1 at night.</p></section>", "there is 'Add 1 at night.'"),
        ("<footer>", "<table><tr><td>9</td></tr></table><footer>", "outside its blocks"),
    ],
)
def test_each_fault_has_its_own_message(showcase, showcase_pages, old, new, message):
    (fault,) = page_faults(showcase, GUNS, edited(showcase_pages, GUNS, old, new))
    assert message in fault


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CELL, '<td class="mine" data-value="9">\n  <b>&#50;</b><!-- 3 -->\n</td>'),
        (CELL, '<td style="text-align: left">2<span hidden>0</span></td>'),
        ("51–75", "51 - 75"),
        ("<table", '<table style="border-collapse: collapse; border-spacing: 0"'),
        (">½<", ">0.5<"),
        ("<footer>", "<p>Printed for the club.</p><footer>"),
    ],
)
def test_an_edit_that_keeps_the_meaning_passes(showcase, showcase_pages, old, new):
    assert page_faults(showcase, GUNS, edited(showcase_pages, GUNS, old, new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CELL, '<td data-value="2">3</td>'),
        (CELL, "<td><span hidden>2</span></td>"),
        (CELL, "<td><template>2</template></td>"),
        (CELL, '<td><span style="font-size:0">2</span></td>'),
        (CELL, '<td><span class="unseen">2</span></td>'),
        (CELL, "<td><details><summary></summary>2</details></td>"),
        (CELL, "<td><s>2</s></td>"),
        (CELL, "<td><sup>2</sup></td>"),
        (CELL, '<td>2<span style="color:red">0</span></td>'),
        (CELL, '<td>2<span hidden style="display:inline">0</span></td>'),
        (CELL, '<td>2<b class="lead" hidden>0</b></td>'),
        (CELL, '<td>2<input value="0"></td>'),
        (CELL, f"<td>{'<b>' * 2000}2</td>"),
        ("51–75", '<bdo dir="rtl">51–75</bdo>'),
        (CELL, '<td style="--ink: white">2</td>'),
        (CELL, '<td><span style="margin-left: 9999px">2</span></td>'),
        ("<thead>", '<col style="visibility: collapse"><thead>'),
        ("<main", "<main hidden"),
    ],
    ids=lambda text: text[:40],
)
def test_only_what_a_browser_shows_counts(showcase, showcase_pages, old, new):
    faults = page_faults(showcase, GUNS, edited(showcase_pages, GUNS, old, new))
    assert faults[0].startswith("Card 'guns' (Guns)")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r'(role="img" viewBox=")[^"]*', r"\g<1>900 900 100 100"),
        (r'(role="img"[^>]*width:)[0-9.]+', r"\g<1>0"),
        ("<text ", '<text opacity="0" '),
        ("<text ", '<text fill="none" '),
    ],
)
def test_only_what_a_drawing_shows_counts(showcase, showcase_pages, old, new):
    page, edits = re.subn(old, new, showcase_pages["demo/flight.html"], count=1)
    assert edits == 1
    assert page_faults(showcase, "demo/flight.html", page)


def test_missing_and_extra_cards_fail(showcase, showcase_pages):
    game, own = "demo/index.html", article(showcase_pages[GUNS])
    other = article(showcase_pages["demo/volleys.html"])

    def faults(path, new):
        return page_faults(showcase, path, edited(showcase_pages, path, own, new))

    assert faults(game, "") == ["Card 'guns' (Guns) is missing."]
    assert faults(game, own * 2) == ["Card 'guns' (Guns) is there once too often."]
    assert faults(GUNS, own + other) == ["There is a card headed 'Volleys', which does not belong."]


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("demo/setting-up.html", ">16<", ">18<", "should read 'Deal 16 ammo to each Depot.'"),
        (
            "demo/setting-up.html",
            "<h1>Setting up",
            "<h1>Packing up",
            "title should be 'Setting up'",
        ),
        ("demo/about/glossary.html", ">160<", ">16<", "The term 'Depot' should read"),
        ("demo/about/glossary.html", "<article", "<article hidden", "should show one article"),
        ("demo/about/rulings.html", ">2<", ">3<", "The ruling 'ties' should read"),
        (GUNS, ">160<", ">16<", "The definition 'Depot It holds 16 rounds"),
        (GUNS, ' popovertarget="', ' popovertarget="x', "The term 'Depot' opens no definition."),
    ],
)
def test_prose_off_the_cards_is_read_back(showcase, showcase_pages, path, old, new, message):
    (fault,) = page_faults(showcase, path, edited(showcase_pages, path, old, new))
    assert message in fault


@pytest.mark.parametrize("path", [GUNS, "demo/about/checked.html"])
def test_a_wrong_fingerprint_fails(showcase, showcase_pages, path):
    own = fingerprints(showcase.game).card(showcase.game.cards["guns"])
    (fault,) = page_faults(showcase, path, edited(showcase_pages, path, own, "0000000"))
    assert "fingerprint" in fault
    assert own in fault


@pytest.mark.parametrize(
    ("path", "rule", "at", "wrong"),
    [
        (GUNS, "gun_repair", {"roll": 26}, {"back_in": 3}),
        (GUNS, "loot", {"place": "town", "search": 66}, {"fuel": 1}),
        ("demo/fighting.html", "combat", {"roll": 4, "column": "2:1"}, {"result": "AR"}),
    ],
)
def test_tables_are_held_to_the_engine_and_not_to_their_source(
    showcase, showcase_pages, path, rule, at, wrong
):
    class Mistaken(Engine):
        def answer(self, name, inputs):
            return super().answer(name, inputs) | (wrong if (name, inputs) == (rule, at) else {})

    (fault,) = page_faults(Mistaken(showcase.game), path, showcase_pages[path])
    assert "the engine gives" in fault


@pytest.mark.parametrize("seed", [*range(10), *THOROUGH_SEEDS])
def test_odd_labels_and_units_raise_no_alarm(tmp_path, seed):
    game = game_model(tmp_path, odd_game(seed))
    assert (
        page_faults(Engine(game), "demo/odd.html", pages_of(game, tmp_path)["demo/odd.html"]) == []
    )
