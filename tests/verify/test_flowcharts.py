"""A flowchart is proved from where its boxes, arrows and labels lie, on a page and on paper."""

import re
from functools import partial

import pytest
from selectolax.lexbor import LexborHTMLParser

from benchmarks.random_charts import random_game
from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.verify.flowcharts.drawn import read_chart
from refgen.verify.read.parts import Area, ReadFigure, ReadShape, Writing
from refgen.verify.read.text import Mismatch
from tests.flows import CIRCLING, VOLLEY, edited
from tests.pango import needs_pango
from tests.support import game_model, run, write_game
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of, sheet_of

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="#258"/></svg>'
RULES = "terms: {Convoy: Ships.}" + edited(
    CIRCLING, "Follow the convoy.", '":ship: [Follow]{.red} the [[convoy]]."'
)
thorough = partial(pytest.param, marks=pytest.mark.thorough)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("chart")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES, {"icons/ship.svg": ICON}))


@pytest.fixture(scope="module")
def page(engine, project):
    return pages_of(engine.game, project)["demo/raid.html"]


def spoilt(html, spoil):
    """`spoil` changes a parsed page, or is a pattern and what takes its place."""
    if callable(spoil):
        spoil(parsed := LexborHTMLParser(str(html)))
        return parsed.html if "<html" in html else parsed.body.inner_html
    html, edits = re.subn(*spoil, str(html), count=1, flags=re.DOTALL)
    assert edits
    return html


def writing(page, words):
    return next(
        each for each in page.css(".chart > :not(svg)") if " ".join(each.text().split()) == words
    )


def points(path):
    numbers = [float(each) for each in re.findall(r"[\d.]+", path.attributes["d"])]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def shift(path, across=0, down=0):
    def moved(pair):
        return f"{float(pair[1]) + across:g} {float(pair[2]) + down:g}"

    path.attrs["d"] = re.sub(r"([\d.]+) ([\d.]+)", moved, path.attributes["d"])


def swap_places(first, second):
    def swap(page):
        one, other = writing(page, first), writing(page, second)
        one.attrs["style"], other.attrs["style"] = other.attrs["style"], one.attrs["style"]

    return swap


def swap_words(first, second):
    def swap(page):
        one, other = writing(page, first), writing(page, second)
        one.inner_html, other.inner_html = second, first

    return swap


def outline_of(page, words):
    """The outline round these words."""
    left, top = map(float, re.findall(r"[\d.]+", writing(page, words).attrs["style"])[1:3])
    _, _, width, height = map(float, page.css_first(".chart svg").attributes["viewBox"].split())
    x, y = left * width / 100, top * height / 100
    for path in page.css(".chart g[stroke]:not(.line) path"):
        xs, ys = zip(*points(path), strict=True)
        if min(xs) < x < max(xs) and min(ys) < y < max(ys):
            return path
    raise AssertionError(words)


def move_an_end(page):
    line, head = page.css(".line path")[0], page.css(".head path")[0]
    (x, y), (_, end) = points(line)[0], points(line)[-1]
    line.attrs["d"] = f"M{x} {y}L{x} {end - 6}"
    shift(head, down=-6)


def drop_a_box(page):
    outline_of(page, "Move east.").decompose()
    writing(page, "Move east.").decompose()


def drop_an_arrow(page):
    """The way back, whose head is also that of the arrow from the start."""
    next(
        path for path in page.css(".line path") if points(path)[0][1] > points(path)[-1][1] + 9
    ).decompose()


def reshape(page):
    path = outline_of(page, "Fuel left?")
    xs, ys = zip(*points(path), strict=True)
    path.attrs["d"] = "M{0} {1}L{2} {1} {2} {3} {0} {3}Z".format(min(xs), min(ys), max(xs), max(ys))


def cover_a_line(page):
    x, y = points(page.css_first(".line path"))[0]
    page.css_first(".plate path").insert_after(page.css_first(".plate path"))
    page.css_first(".plate path").attrs["d"] = (
        f"M{x - 9} {y}L{x + 9} {y} {x + 9} {y + 9} {x - 9} {y + 9}Z"
    )


ON_BOTH = [
    (
        swap_words("Yes", "No"),
        "the arrow 'No' from the box 'Is a convoy near?' should lead to 'Fuel",
    ),
    (move_an_end, "an arrow starts or ends at no box"),
    (drop_a_box, "an arrow starts or ends at no box"),
]
ON_A_PAGE = [
    (swap_places("1–4", "5–6"), "from the box 'Roll a die.' should lead to"),
    (drop_an_arrow, "Follow the convoy.' has no arrow to 'Is a convoy near?'"),
    (reshape, "the box 'Fuel left?' should have the shape of a question"),
    (cover_a_line, "the label nothing should lie on one arrow"),
    (lambda page: page.css(".head path")[-1].decompose(), "has no arrowhead"),
    (
        lambda page: page.css_first(".line path").decompose(),
        "one plain arrow should leave the start",
    ),
    (lambda page: page.css(".line path")[1].decompose(), "an arrowhead with no line"),
    (lambda page: writing(page, "1+").decompose(), "the label nothing should lie on one arrow"),
    (lambda page: page.css_first(".chart").decompose(), "the chart is missing"),
    (lambda page: shift(outline_of(page, "Move east."), -30), "do not lie inside their box"),
    ((">1–4</div>", ">1–3</div>"), "the rule has nothing like the arrow '1–3' from"),
    ((">Move east.</p>", ">Move west.</p>"), "but leads to the box 'Move west.'"),
    ((">§4.2<", ">§4.3<"), "should lead to 'Attack the slowest ship. §4.2'"),
    (("ship.svg", "boat.svg"), "not icons/ship.svg"),
    (('(class="line" fill="none" stroke=")#44484e', r"\1#fff"), "that cannot be seen"),
    (('stroke-width="1.5"', 'stroke-width="0"'), "that cannot be seen"),
    (('<g class="line"', '<g opacity="0" class="line"'), "markup that may hide, move or add"),
    (('viewBox="0 0 ', 'viewBox="0 0 1'), "markup that may hide, move or add"),
    (("position:absolute;", ""), "the chart is missing"),
    (("Yes: go to box", "No: go to box"), "the chart's text alternative is"),
    # The form.
    (("<form.*</form>", ""), "one question at a time is missing"),
    ((r'(way1"><span>)Yes(.*?)No', r"\1No\2Yes"), "one question at a time, the arrow 'Yes' from"),
    ((r"--way1:var\(--box0\)", "--way1:block"), "has a style that cannot be proved"),
    ((r"(--way1:var\(--box)0", r"\g<1>1"), "counts while its question is hidden"),
    ((r"#\w+ \.box1\{.*?\}", ""), "has a step that always shows, or never"),
    ((r":var\(--way1\)", ":var(--way2)"), "leads to no one step"),
    ((r"--box0:block", "--box0:var(--box3)"), "before what leads to it"),
    (('name="box0" class="way1"', 'name="box1" class="way1"'), "markup that cannot be proved"),
    (('class="way1"', 'class="way1" checked'), "markup that cannot be proved"),
    (('<label class="back">.*?</label>', ""), "markup that cannot be proved"),
    (("Go back to: Is a convoy near", "Go back to: Fuel left"), "should lead to 'Go back to: Is"),
    (('type="reset"', 'type="button"'), "cannot be started again"),
    (("Start again", "Give up"), "is headed"),
]


def test_a_chart_on_a_page_is_proved(engine, page):
    assert page_faults(engine, "demo/raid.html", page) == []


@pytest.mark.parametrize(("spoil", "message"), ON_BOTH + ON_A_PAGE)
def test_a_fault_on_a_page_is_caught(engine, page, spoil, message):
    [fault] = page_faults(engine, "demo/raid.html", spoilt(page, spoil))
    assert message in fault


def on_paper(engine, project, spoil=lambda page: None, **settings):
    class Spoiling(Templates):
        def card(self, printed, medium):
            return spoilt(super().card(printed, medium), spoil)

    sheet = sheet_of(engine.game, **settings)
    data = pdf_of(engine, sheet, Spoiling(project))
    return [problem.message for problem in pdf_faults(engine, sheet, data)]


@needs_pango
def test_a_chart_on_paper_is_proved(engine, project):
    assert on_paper(engine, project) == []


@needs_pango
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        *ON_BOTH,
        thorough(reshape, "should have the shape of a question"),
        thorough(("(>Move.east.)<", r"\1 And on and on.<"), "do not lie inside their box"),
        thorough(("--wide:", "font-size:5pt;--wide:"), "under the floor"),
    ],
)
def test_a_fault_on_paper_is_caught(engine, project, spoil, message):
    assert message in " ".join(on_paper(engine, project, spoil))


@pytest.mark.parametrize("is_printed", [False, pytest.param(True, marks=needs_pango)])
def test_an_arrow_that_is_neatly_drawn_to_another_box_is_caught(engine, page, project, is_printed):
    """The drawing is that of a rule with one other arrow. All the words are the same."""
    rules = edited(RULES, "then: near", "then: home")
    other = game_model(project / "other", rules, {"icons/ship.svg": ICON})
    own = LexborHTMLParser(page).css_first(".chart title").text()
    wrong = LexborHTMLParser(pages_of(other, project)["demo/raid.html"]).css_first(".chart")
    wrong.css_first("title").inner_html = own

    def redraw(card):
        # On paper the icon has another address.
        wrong.css_first("img").attrs["src"] = card.css_first(".chart img").attrs["src"]
        card.css_first(".chart").replace_with(wrong)

    check = partial(page_faults, engine, "demo/raid.html")
    fault = " ".join(
        on_paper(engine, project, redraw) if is_printed else check(spoilt(page, redraw))
    )
    assert "should lead to 'Is a convoy near?', but leads to the box 'Return to port.'" in fault


def drawing(*lines, boxes=((0, 0), (0, 100), (100, 0), (100, 100), (0, 200))):
    """Boxes of 40 by 20, and arrows that end going down."""
    figure = ReadFigure("")
    for x, y in boxes:
        corners = (x, y), (x + 40, y), (x + 40, y + 20), (x, y + 20)
        figure.shapes.append(ReadShape(corners, "#ffffff", "#000000"))
        figure.writings.append(Writing(f"{x}/{y}", Area(x + 5, y + 5, x + 35, y + 15)))
    for *points, (x, y) in lines:
        figure.shapes.append(ReadShape((*points, (x, y - 10)), "", "#000000"))
        figure.shapes.append(ReadShape(((x, y), (x - 4, y - 10), (x + 4, y - 10)), "#000000", ""))
    return figure


@pytest.mark.parametrize(
    ("figure", "message"),
    [
        (drawing([(20, 20), (20, 200)]), "crosses the box '0/100'"),
        (drawing([(20, 20), (20, 50), (120, 60), (120, 100)]), "is not square"),
        (
            drawing(
                [(20, 20), (20, 50), (110, 50), (110, 100)],
                [(130, 20), (130, 50), (30, 50), (30, 100)],
            ),
            "runs into the arrow from the box '100/0'",
        ),
        (drawing([(20, 20), (20, 100)], boxes=[(0, 0), (0, 100), (37, 0)]), "overlaps the box"),
        (drawing([(20, 20), (20, 100)]), "should have one start"),
    ],
)
def test_a_drawing_that_a_player_could_misread_is_refused(figure, message):
    with pytest.raises(Mismatch, match=message):
        read_chart([figure])


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    project = tmp_path_factory.mktemp("cut")
    game = game_model(project, "", {"game.yaml": random_game(40, 1)})
    page = pages_of(game, project)["demo/chart.html"]
    assert page.count("<figure") > 1
    return Engine(game), page


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (swap_words("A", "B"), "the connector|should lead to|in two places"),
        ((">A</div>", ">Z</div>"), "the connector 'A' has no other end"),
        (lambda page: page.css(".chart")[-1].decompose(), "has no other end"),
    ],
)
def test_a_wrong_connector_is_caught(cut, spoil, message):
    engine, page = cut
    assert page_faults(engine, "demo/chart.html", page) == []
    [fault] = page_faults(engine, "demo/chart.html", spoilt(page, spoil))
    assert re.search(message, fault)


@pytest.mark.parametrize(
    ("boxes", "seed"),
    [
        *((1, 0), (3, 1), (9, 2), (17, 3), (60, 4)),
        *(thorough(boxes, seed) for seed, boxes in enumerate(range(4, 61, 4), 5)),
    ],
)
def test_a_random_chart_is_drawn_clear_and_proved(tmp_path, boxes, seed):
    """The verifier refuses boxes that overlap, and arrows that cross a box or run together."""
    game = game_model(tmp_path, "", {"game.yaml": random_game(boxes, seed)})
    page = pages_of(game, tmp_path)["demo/chart.html"]
    assert page_faults(Engine(game), "demo/chart.html", page) == []


@needs_pango
@pytest.mark.thorough
@pytest.mark.parametrize("style", ["cards", "ledger", "compact"])
def test_a_cut_chart_and_a_procedure_build_in_each_style(tmp_path, style):
    sheet = "sheets: {all: {cards: [chart, volley], papers: [a5]}}"
    rules = edited(VOLLEY, "cards:", "cards:\n  chart: {body: [rule: chart]}")
    game = random_game(30, len(style)).replace("{", f'{{"theme": {{"style": "{style}"}},', 1)
    files = {"game.yaml": game, "sheet.yaml": sheet}
    content = write_game(tmp_path, rules, files).parent
    result = run("build", "--content", content, "--out", tmp_path / "site", "--jobs", 1)
    assert result.exit_code == 0, result.output
