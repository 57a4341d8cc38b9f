"""Finding and reading on the bundled site: a phone held either way, and a laptop."""

import re
from io import BytesIO
from zipfile import ZipFile

import pypdfium2
import pytest

from tests.browser.pages import served

SIZES = {"phone": (360, 740), "sideways": (740, 340), "laptop": (1366, 768)}
# Whether the middle of an element is on the screen, with nothing over it.
_IN_VIEW = """node => {
  const box = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
_IS_WHOLE = """node => {
  const box = node.getBoundingClientRect();
  return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
}"""


@pytest.fixture(scope="module")
def tab(browser):
    context = browser.new_context()
    context.set_default_timeout(20_000)
    yield context.new_page()
    context.close()


@pytest.fixture(params=SIZES)
def visit(request, tab, html_site):
    tab.set_viewport_size(dict(zip(("width", "height"), SIZES[request.param], strict=True)))

    def visit(address):
        tab.goto(f"{html_site.as_uri()}/{address}")
        tab.evaluate("document.fonts.ready")
        return tab

    visit.size = request.param
    return visit


def in_view(locator):
    return locator.evaluate(_IN_VIEW)


def shown(page, selector):
    return page.locator(selector).filter(visible=True).all_inner_texts()


def test_a_typed_word_leads_to_its_highlighted_line_and_back(visit):
    page = visit("river-crossing/about/index.html")
    page.get_by_role("searchbox").fill("FÖRD")
    assert shown(page, "summary") == ["ford"]
    assert in_view(page.locator("details[open] a").first)
    page.locator("details[open] a", has_text="Moving").first.click()
    row = page.locator("tr:target")
    assert "Ford" in row.inner_text()
    assert in_view(row)
    assert row.locator("td").first.evaluate("cell => getComputedStyle(cell).boxShadow") != "none"
    page.go_back()
    assert shown(page, "summary") == ["ford"]


def test_the_filter_works_from_a_zip_and_the_index_without_it(tab, phone, html_site, tmp_path):
    ZipFile(html_site / "river-crossing/river-crossing.zip").extractall(tmp_path)
    address = (tmp_path / "river-crossing/about/index.html").as_uri()
    tab.goto(address)
    box, words = tab.get_by_role("searchbox"), len(shown(tab, "summary"))
    box.fill("enemy zone of contr")
    lines = shown(tab, "details a")
    assert lines
    assert all(re.search("(?i)control", line) for line in lines)
    box.fill("5.3")
    assert [entry.split()[0] for entry in shown(tab, "dt")] == ["§5.3"]
    box.fill("ford submarine")
    assert (shown(tab, "summary, dt"), shown(tab, "[role=status]")[0][:7]) == ([], "Nothing")
    box.fill("")
    assert len(shown(tab, "summary")) == words > 100

    phone.goto(address)
    assert shown(phone, "input") == []
    phone.get_by_role("link", name="F", exact=True).click()
    phone.locator("summary", has_text=re.compile("^ford$")).click()
    assert all("ford" in line.lower() for line in shown(phone, "details a") or [""])


def test_tables_fit_or_keep_their_labels_and_headers_in_view(visit):
    box = visit("st-vith/company-table.html").locator(".scroll").first
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")

    box = visit("supply-lines/day-table.html").locator(".scroll").first
    box.evaluate("box => { box.scrollIntoView(); box.scrollLeft = 9999 }")
    assert (box.evaluate("box => box.scrollLeft") > 0) == (visit.size == "phone")
    row = box.locator("tbody tr").first
    assert in_view(row.locator("th"))
    assert in_view(row.locator("td").last)

    table = visit("supply-lines/stock-table.html").locator("table").first
    last = table.locator("tbody tr").last
    last.evaluate("row => row.scrollIntoView({block: 'end'})")
    assert table.bounding_box()["y"] < -50
    assert in_view(last)
    assert in_view(table.locator("thead th").last)


def test_the_contents_are_a_tap_away_from_far_down_a_games_page(visit):
    page = visit("last-hundred-yards/index.html")
    page.locator("#nations").evaluate("card => card.scrollIntoView()")
    first = page.locator(".contents a").first
    if visit.size != "laptop":
        way_up = page.get_by_role("link", name="Contents")
        assert (in_view(first), in_view(way_up)) == (False, True)
        way_up.click()
    assert in_view(first)


def test_the_home_page_shows_several_games_at_once(visit):
    games = visit("index.html").locator(".games li").all()
    assert sum(game.evaluate(_IS_WHOLE) for game in games) >= (5 if visit.size == "phone" else 3)


def test_a_definition_opens_on_the_screen_wherever_its_term_is(visit):
    page = visit("last-hundred-yards/index.html")
    term = page.locator("#at-a-glance button.term", has_text="Disrupted").first
    for block in ("end", "center", "start"):
        term.evaluate("(term, block) => term.scrollIntoView({block})", block)
        term.evaluate("term => term.click()")
        definition = page.locator(":popover-open")
        assert definition.inner_text().startswith("Disrupted")
        assert definition.evaluate(_IS_WHOLE), block
        page.keyboard.press("Escape")


def test_a_finger_beside_a_mark_opens_its_ruling_which_leads_back(visit):
    page = visit("river-crossing/retreat.html")
    mark = page.locator(".mark a", has_text="R1").first
    mark.evaluate("mark => mark.scrollIntoView({block: 'center'})")
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2 + 18, box["y"] + box["height"] / 2 + 12)
    ruling = page.locator(".rulings li:target")
    assert in_view(ruling)
    ruling.locator(".lead a").click()
    assert in_view(mark)
    assert page.locator("li:target .mark").count() == 1


@pytest.mark.parametrize("wrong", ["gone.html", "st-vith/gone.html", "st-vith/about/a/b/"])
def test_the_404_page_leads_home_under_a_sub_path(phone, html_site, wrong):
    with served(html_site) as root:
        assert phone.goto(root + wrong).status == 404
        phone.get_by_role("link").click()
        assert phone.url == f"{root}index.html"
        assert phone.locator(".games li").count()


def printed(page, address):
    page.goto(address)
    with pypdfium2.PdfDocument(BytesIO(page.pdf(format="A4"))) as pdf:
        return [" ".join(side.get_textpage().get_text_range().split()) for side in pdf]


def test_a_card_prints_with_its_games_name_and_its_table_whole(tab, html_site):
    sides = printed(tab, (html_site / "river-crossing/combat.html").as_uri())
    assert "River Crossing Combat" in sides[0]
    assert any("≤1 AL AL AL NE NE EX" in side and "6+ EX DR DR DL DL DL" in side for side in sides)
    sides = printed(tab, (html_site / "last-hundred-yards/how-far.html").as_uri())
    assert "Withdraw" in sides[0]
