"""Every page as a phone shows it: accessible, no wider than the screen, and easy to tap."""

import re
from pprint import pformat
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import PHONE
from tests.browser.pages import every_page, one_of_each_kind, served

PAGES = [
    pytest.param(one_of_each_kind, id="each-kind"),
    pytest.param(every_page, id="all", marks=pytest.mark.thorough),
]

_TOO_WIDE = """() => document.fonts.ready.then(
  () => document.documentElement.scrollWidth - document.documentElement.clientWidth)"""
# WCAG excuses a target inside a line of text, such as a term or a note mark.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter(each => each.checkVisibility() && !each.matches(".skip"))
  .filter(each => !each.closest(":is(article, .entries) :is(p, li, td, th, h3, legend), .prose"))
  .map(each => [each.outerHTML.slice(0, 90), each.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.99)
  .map(([html, box]) => `${html}: ${box.width} by ${box.height}`)"""


def layout_faults(page):
    too_wide = page.evaluate(_TOO_WIDE)
    return [f"scrolls sideways by {too_wide} px"] * (too_wide > 0) + page.evaluate(_SMALL_TARGETS)


def test_no_card_scrolls_sideways_or_has_a_target_under_44_px(phone, html_site):
    faults = {}
    for path in html_site.glob("*/index.html"):
        phone.goto(path.as_uri())
        if found := layout_faults(phone):
            faults[str(path.relative_to(html_site))] = found
    assert not faults, pformat(faults)


def test_the_layout_check_fires(phone):
    phone.goto("about:blank")
    phone.set_content('<div style="width:500px"><button style="height:43px">Go on</button></div>')
    wide, small = layout_faults(phone)
    assert (wide, small[-5:]) == ("scrolls sideways by 148 px", "by 43")


@pytest.fixture
def scripted(browser):
    """axe-core is a script, so this is the one tab with JavaScript on."""
    context = browser.new_context(viewport=PHONE)
    yield context.new_page()
    context.close()


def watch_requests(page, root):
    """A list that gathers what the page asks for and does not get. No request may leave `root`."""
    strays = []

    def stop(route):
        strays.append(f"asks for {route.request.url}")
        route.abort()

    page.route(re.compile(f"^(?!{re.escape(root)})"), stop)
    page.on("response", lambda response: response.ok or strays.append(f"lacks {response.url}"))
    return strays


def axe_faults(page):
    """Serious and critical faults, in light and then in dark, where only the colours differ."""
    faults = []
    page.evaluate(Axe().axe_script)
    for scheme, only in (
        ("light", {}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=scheme)
        options = {"resultTypes": ["violations"], "preload": False, **only}
        faults += [
            f"{scheme}: {violation['id']}: {node['html'][:120]}"
            for violation in page.evaluate("given => axe.run(given)", options)["violations"]
            for node in violation["nodes"][:3]
            if violation["impact"] in ("serious", "critical")
        ]
    return faults


@pytest.mark.parametrize("chosen", PAGES)
def test_pages_pass_axe_fit_a_phone_and_ask_only_for_the_sites_files(scripted, html_site, chosen):
    """Three checks in one visit, since opening a page is what takes the time."""
    faults = {}
    with served(html_site) as root:
        strays = watch_requests(scripted, root)
        for name in (path.relative_to(html_site).as_posix() for path in chosen(html_site)):
            scripted.goto(root + name)
            if name == "404.html":
                strays[:] = (each for each in strays if "assets/up/" not in each)
            if found := layout_faults(scripted) + axe_faults(scripted) + strays:
                faults[name] = found
            strays.clear()
    assert not faults, pformat(faults)


def test_axe_fires_on_a_fault_that_shows_only_in_the_dark(scripted):
    scripted.goto("about:blank")
    scripted.set_content(
        "<html lang=en><title>Pale</title>"
        "<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style><p>Pale words"
    )
    assert axe_faults(scripted) == ["dark: color-contrast: <p>Pale words</p>"]


def test_the_request_check_fires(scripted, tmp_path):
    (tmp_path / "index.html").write_text(
        '<link rel="icon" href="data:,"><img src="lost.png"><img src="/outside.png">'
    )
    with served(tmp_path) as root:
        strays = watch_requests(scripted, root)
        scripted.goto(f"{root}index.html")
    assert sorted(strays) == [f"asks for {urljoin(root, '/outside.png')}", f"lacks {root}lost.png"]
