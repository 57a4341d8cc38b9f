import re
import zipfile
from posixpath import dirname, join, normpath
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.problems import counted
from tests.build.projects import build, files
from tests.support import write_game

RULES = """
terms:
  Cover: Terrain that hides a [[Unit]] within {{ sight }} hexes.^edge
  Unit: One counter.
  Unused: Never cited.
values: {sight: 3}
rulings: {edge: A half hex counts.}
cards:
  firing: {ref: 10.2, body: ["Not from [[cover|under cover]]; see §2.1.^edge"]}
  moving: {ref: 2.1, body: [{heading: Roads, ref: 2.10}, "Read [the story](<My story.md>). :flag:"]}
"""
FILES = {
    "My story.md": "# The story\n\n## Part one\n\n![A map](map.svg) [Firing](firing.html)",
    "map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "icons/flag.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "../site.yaml": "{title: Club aids, url: 'https://example.org/aids'}",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("pages")
    write_game(project, RULES, FILES)
    result = build(project)
    assert result.exit_code == 0, result.output
    return project / "site"


def page(site, name):
    return LexborHTMLParser((site / name).read_bytes())


def texts(tree, selector):
    return [" ".join(node.text().split()) for node in tree.css(selector)]


def test_a_page_defines_only_its_own_terms_and_theirs_lead_to_the_glossary(site):
    tree = page(site, "demo/firing.html")
    assert texts(tree, "[popover]") == ["Cover Terrain that hides a Unit within 3 hexes.R1"]
    assert tree.css_first("[popover] a.term").attributes["href"] == "about/glossary.html#Unit"
    assert not page(site, "demo/about/glossary.html").css("[popover]")
    opened = {button.attributes["popovertarget"] for button in tree.css("button.term")}
    assert opened == {popover.id for popover in tree.css("[popover]")}


def test_a_section_number_leads_to_its_card(site):
    link = page(site, "demo/firing.html").css_first("section p > a")
    assert (link.text(), link.attributes["href"]) == ("§2.1", "moving.html")


def test_previous_and_next_run_through_pages_then_cards(site):
    turns = page(site, "demo/firing.html").css("a[rel]")
    assert [a.attributes["href"] for a in turns] == ["My-story.html", "moving.html"]


def test_the_index_is_by_title_term_and_section_in_a_readers_order(site):
    tree = page(site, "demo/about/index.html")
    assert texts(tree, "#titles dt") == ["Firing", "Moving", "Roads", "The story"]
    assert texts(tree, "#sections dt") == ["§2.1", "§2.10", "§10.2"]
    assert texts(tree, "#terms dd") == ["Definition Firing", "Definition", "Definition"]


def test_rulings_say_where_they_apply(site):
    assert texts(page(site, "demo/about/rulings.html"), "#r1 .cited") == ["Firing"]


def test_with_a_url_there_are_a_sitemap_and_link_previews(site):
    listed = {node.text for node in ElementTree.parse(site / "sitemap.xml").iterfind(".//{*}loc")}
    pages = {name for name in files(site) if name.endswith(".html")} - {"404.html"}
    assert listed == {f"https://example.org/aids/{name}" for name in pages}
    preview = page(site, "demo/firing.html").css_first("[property='og:url']")
    assert preview.attributes["content"] == "https://example.org/aids/demo/firing.html"


def test_the_page_of_checks_counts_this_build(site):
    assert "1 figure in a sentence" in texts(page(site, "demo/about/checked.html"), ".counts li")


@pytest.mark.parametrize(
    ("noun", "plural"),
    [
        ("line of text", "lines of text"),
        ("question to the engine", "questions to the engine"),
        ("value in prose", "values in prose"),
        ("legend entry", "legend entries"),
        ("day", "days"),
    ],
)
def test_counts_are_worded_in_english(noun, plural):
    assert (counted(1, noun), counted(1200, noun)) == (f"1 {noun}", f"1,200 {plural}")


def test_a_term_keeps_its_punctuation_on_its_line(site):
    assert texts(page(site, "demo/firing.html"), "article .whole") == ["under cover;"]


def broken_links(held):
    trees = {name: LexborHTMLParser(data) for name, data in held.items() if name.endswith(".html")}
    for name, tree in trees.items():
        for node in tree.css("[href], [src]"):
            address = node.attributes.get("href") or node.attributes["src"]
            path, _, anchor = map(unquote, address.partition("#"))
            target = normpath(join(dirname(name), path)) if path else name
            if not re.match("https:|data:", address) and (
                target not in held
                or (anchor and anchor not in {n.id for n in trees[target].css("[id]")})
            ):
                yield name, address


def test_the_site_and_a_games_zip_each_stand_alone(site):
    with zipfile.ZipFile(site / "demo" / "demo.zip") as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert {"index.html", "demo/firing.html", "demo/pictures/icons/flag.svg"} <= zipped.keys()
    assert [*broken_links(zipped), *broken_links(files(site))] == []
    del zipped["demo/moving.html"]
    assert ("demo/firing.html", "moving.html") in set(broken_links(zipped))


def test_the_bundled_site_has_no_broken_link_and_no_script_but_the_filter(html_site):
    held = files(html_site)
    # The 404 page tries every depth.
    assert {name for name, _ in broken_links(held)} == {"404.html"}
    scripted = {name for name, data in held.items() if re.search(rb'<script|\son[a-z]+="', data)}
    assert scripted == {name for name in held if name.endswith("/about/index.html")}
