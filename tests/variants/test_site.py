"""The site and the sheets of a game with variants and a translation."""

import re
import shutil
import zipfile

import pypdfium2
import pytest

from refgen.audit.variants import as_published
from refgen.build.serve.preview import Preview
from refgen.engine import Engine
from refgen.loader.family import Families
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from tests.build.projects import build, options
from tests.pango import needs_pango
from tests.support import run
from tests.variants.families import RULES, VARIANTS, WORDS, page, words_on, write_family

IDS = [f"demo{variant}{tag}" for variant in ("", ".second", ".club") for tag in ("", ".de")]


def built_again(project, *more):
    result = build(project, *more)
    assert result.exit_code == 0, result.output
    return re.findall(r"(\S+): checking", result.stderr)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("family")
    write_family(project)
    assert built_again(project) == IDS
    return project


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "copy")


def links(project, path, selector):
    return {a.text(): a.attributes["href"] for a in page(project, path).css(selector)}


def test_the_home_page_shows_the_game_once_in_the_sites_language(project):
    assert [*links(project, "index.html", ".games a").values()] == ["demo/index.html"]
    (project / "content/site.yaml").write_text("language: de")
    built_again(project)
    assert [*links(project, "index.html", ".games a").values()] == ["demo.de/index.html"]
    assert run("verify", *options(project)).exit_code == 0


def test_a_page_links_to_the_same_page_of_its_kin_or_else_to_their_first(built):
    assert links(built, "demo.club/moving.html", ".kin a") == {
        "Standard rules": "../demo/moving.html",
        "Second edition": "../demo.second/moving.html",
        "Club rules": "../demo.club/moving.html",
        "English": "../demo.club/moving.html",
        "Deutsch": "../demo.club.de/moving.html",
        "What changes": "about/changes.html",
    }
    lacking = links(built, "demo.de/mishaps.html", ".variants a")
    assert lacking["Vereinsregeln"] == "../demo.club.de/index.html"
    for path in (built / "site").glob("demo*/**/*.html"):
        html = page(built, path)
        assert html.css("script") == []
        assert html.css_first("html").attrs["lang"] == ("de" if ".de" in str(path) else "en")
        assert [each.attrs["hreflang"] for each in html.css("link[hreflang]")] == ["en", "de"]
        for link in html.css(".kin a, link[hreflang]"):
            assert (path.parent / link.attributes["href"]).is_file()


def test_a_zip_has_no_link_to_what_it_does_not_hold(built):
    with zipfile.ZipFile(built / "site/demo.club/demo.club.zip") as archive:
        pages = b"".join(archive.read(n) for n in archive.namelist() if n.endswith(".html"))
    assert not re.search(rb"demo(\.second|\.club\.de)?/", pages)
    assert b"about/changes.html" in pages


def test_what_changes_is_told_against_the_variants_own_base(built):
    second = words_on(built, "demo.second/about/changes.html", "main")
    assert "Fate, roll 4: was 1 step, now 0" in second
    assert "Cards that differ Firing Cards that are left out Mishaps" in second
    club = words_on(built, "demo.club/about/changes.html", "main")
    assert "“Club rules” differs from “Second edition”" in club
    assert ("Reach: was 4, now 6" in club, "roll 4: was 1 step" in club) == (True, False)
    assert "Ziehe 6 Felder." in words_on(built, "demo.club.de/about/changes.html", "main")


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("demo.club/moving.html", r'<sup class="mark">.*?</sup>', ""),
        ("demo.club/moving.html", "Differs from: Second", "Differs from: Third"),
        ("demo.second/firing.html", r"(<td>0)(<sup.*?</sup>)(.*?<td>1)", r"\1\3\2"),
        ("demo.second/firing.html", "Odds\xa0◆", "Odds"),
        ("demo.club/moving.html", r"second/moving\.html", "second/firing.html"),
        ("demo.club/moving.html", r'(<a href="../demo.club).de/', r"\1/"),
        ("demo.club/moving.html", ">Second edition</a>", ">Club rules</a>"),
        ("demo.club/moving.html", ' aria-current="true"', ""),
        ("demo.club/moving.html", '<ul class="variants"', '<ul hidden class="variants"'),
        ("demo.club/moving.html", '<a class="changes".*?</a>', ""),
        ("demo.de/moving.html", '<html lang="de"', '<html lang="en"'),
        ("demo.de/moving.html", 'alternate" hreflang="de"', 'alternate" hreflang="fr"'),
        ("demo.de/moving.html", "Felder", "hexes"),
        ("demo.club.de/moving.html", ">6<", ">4<"),
        ("demo.de/firing.html", "Schicksal", "Fate"),
        ("demo.club/about/changes.html", "was 4, now 6", "was 4, now 5"),
        ("demo.club/about/changes.html", "<li><p>Reach.*?</p>", "<li>"),
        ("demo.club/about/changes.html", "</p><ul>", "</p></li></ul><ul>"),
        ("demo.second/about/changes.html", "<li>Mishaps</li>", ""),
    ],
)
def test_the_verifier_catches(built, path, old, new):
    member = Families({"demo": built / "content/demo"}).named(path.partition("/")[0])[0]
    right, counts = (built / "site" / path).read_text("utf-8"), []
    for html in (right, re.sub(old, new, right, count=1, flags=re.DOTALL)):
        problems = Problems()
        GameVerifier(Engine(as_published(member)), problems, built).page(path, html.encode())
        counts.append(bool(problems.error_count))
    assert counts == [False, True]


def test_verify_knows_a_variant_that_has_come_or_gone(project):
    write_family(project, variants=VARIANTS.replace("  club:", "  home:"))
    said = run("verify", *options(project)).stdout
    assert "'demo.club.de' is no longer in the content" in said
    assert "'demo.home' is in the content, but has not been built" in said
    built_again(project)
    assert not (project / "site/demo.club").exists()


def test_an_edit_builds_only_the_games_that_it_bears_on(project):
    assert built_again(project) == []
    variants = VARIANTS.replace("reach: 6", "reach: 7")
    write_family(project, variants=variants)
    assert built_again(project) == ["demo.club", "demo.club.de"]
    write_family(project, variants=variants, words=WORDS | {"Fate": "Los"})
    assert built_again(project) == ["demo.de", "demo.second.de", "demo.club.de"]
    (project / "content/demo/second.csv").write_text("roll,lost\n≤5,0\n6,1\n7+,2\n", "utf-8")
    assert built_again(project, "--game", "demo.club") == ["demo.club"]
    assert built_again(project, "--game", "demo") == [
        "demo.second",
        "demo.second.de",
        "demo.club.de",
    ]
    assert run("verify", *options(project)).exit_code == 0


def test_the_preview_renders_a_variant_when_it_is_asked_for(project):
    preview = Preview(project / "content", project, False)
    assert preview.refresh([], lambda: None) == ["demo"]
    assert b">6<" in preview.file("demo.club.de/moving.html")
    write_family(project, variants=VARIANTS.replace("reach: 6", "reach: far"))
    preview.refresh([], lambda: None)
    assert b">6<" in preview.file("demo.club.de/moving.html")
    assert ["In the variant 'club'" in each.message for each in preview.problems()] == [True]


SMALL = """
values: {reach: 4}
cards: {moving: {body: ["Move {{ reach }} hexes."]}}
"""
TWO = "variants: {second: {title: Second edition}, club: {title: Club rules, values: {reach: 6}}}"


@needs_pango
def test_one_number_of_the_base_changes_all_that_does_not_override_it(tmp_path):
    def reaches():
        assert (result := build(tmp_path, pdf=True)).exit_code == 0, result.output
        found = []
        for id in IDS:
            with pypdfium2.PdfDocument(tmp_path / f"site/{id}/print/quick-reference-a4.pdf") as pdf:
                printed = pdf[0].get_textpage().get_text_range()
            name = {"second": "Second edition", "club": "Club rules|Vereinsregeln"}
            assert re.search(name.get([*id.split("."), ""][1], ""), printed)
            for text in (words_on(tmp_path, f"{id}/moving.html"), printed):
                found += re.findall(r"Ziehe (\d) Felder" if ".de" in id else r"Move (\d)", text)
        return "".join(found)

    write_family(tmp_path, SMALL, TWO)
    assert reaches() == "4444" + "4444" + "6666"
    write_family(tmp_path, SMALL.replace("4", "3"), TWO)
    assert reaches() == "3333" + "3333" + "6666"


@needs_pango
def test_a_translated_word_that_overflows_fails_the_fit(tmp_path):
    rules = RULES.partition("sheets:")[0] + "sheets: {front: {deck: poker, cards: [firing]}}"
    write_family(tmp_path, rules, "", {"Roll": "Wurf" * 30})
    result = build(tmp_path, "--game", "demo.de", pdf=True)
    assert re.search(r"In demo.de: .*'firing'.* too wide .*\[overflow\]", result.stdout)
    assert not (tmp_path / "site/demo.de").exists()
