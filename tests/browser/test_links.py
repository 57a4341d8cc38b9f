"""The site works from disk and under a sub-path, and holds no script but the index's filter."""

import re
from contextlib import nullcontext
from functools import cache
from urllib.parse import unquote, urldefrag, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.browser.pages import every_page, served

PLACES = pytest.mark.parametrize(
    "host", [lambda site: nullcontext(f"{site.as_uri()}/"), served], ids=["disk", "sub-path"]
)


def link_faults(site, root):
    """Nothing outside `root` is ever fetched: a link that leaves it is judged by its address."""
    opener = build_opener(ProxyHandler({}))

    @cache
    def fetch(address):
        try:
            with opener.open(address) as response:
                return response.read()
        except OSError:
            return None

    @cache
    def parsed(address):
        return LexborHTMLParser(fetch(address))

    @cache
    def ids(address):
        return {node.id for node in parsed(address).css("[id]")}

    def references(address):
        if address.endswith(".css"):
            return [("css", url) for url in re.findall(r"url\((.*?)\)", fetch(address).decode())]
        nodes = parsed(address).css("[href], [src]")
        return [(node.tag, node.attrs.get("href") or node.attrs.get("src")) for node in nodes]

    # The 404 page tries every depth, and test_finding.py follows its link.
    for path in {*every_page(site), *site.rglob("*.css")} - {site / "404.html"}:
        name = path.relative_to(site).as_posix()
        for tag, link in set(references(root + name)):
            target, anchor = urldefrag(urljoin(root + name, link))
            if link.startswith("data:") or (tag == "a" and re.match("https?://|mailto:", link)):
                continue
            if not target.startswith(root):
                yield f"{name}: {link} leaves the site"
            elif target.endswith("/") or fetch(target) is None:
                yield f"{name}: {link} is not a file"
            elif anchor and unquote(anchor) not in ids(target):
                yield f"{name}: {link} has no such anchor"


@PLACES
def test_no_link_is_broken(html_site, host):
    with host(html_site) as root:
        assert sorted(link_faults(html_site, root)) == []


@PLACES
def test_the_link_check_fires(tmp_path, host):
    links = '<a href="index.html#top"></a><a href="#gone"></a><a href="/index.html"></a>'
    (tmp_path / "index.html").write_text(f'<p id="top">{links}<img src="lost.png">')
    with host(tmp_path) as root:
        assert sorted(link_faults(tmp_path, root)) == [
            "index.html: #gone has no such anchor",
            "index.html: /index.html leaves the site",
            "index.html: lost.png is not a file",
        ]


def test_no_page_but_the_index_holds_a_script(html_site):
    assert not list(html_site.rglob("*.js"))
    for page in [*every_page(html_site), *html_site.rglob("*.svg")]:
        tags = " ".join(re.findall(r"<[^>]*>", page.read_text(encoding="utf-8")))
        tags = tags.replace("<script>", "", page.match("about/index.html"))
        assert not re.search(r"<script|\son[a-z]+=|javascript:", tags, re.IGNORECASE), page
