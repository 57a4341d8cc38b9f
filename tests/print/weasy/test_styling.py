"""An author's templates and style sheets: what they may do, and what they may not hide."""

import logging
import re
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from select import select

import pypdfium2
import pytest
from PIL import Image

from refgen import bundled
from tests.print.presses import MM, Shop, bullets, picture, texts, where
from tests.support import HEAD

RULES = "cards:\n" + bullets("only", 4)


def styled(tmp_path, css):
    shop = Shop(tmp_path, RULES, templates={"custom.css": css})
    with shop.problems:
        shop.pdf()
    return shop


def test_palette_css_and_one_template_of_ones_own(tmp_path):
    templates = {
        "custom.css": ".card section { background: #ffee00 }",
        "print/foot.html": '<p>Club copy</p>{% include "refgen/print/foot.html" %}',
    }
    about = {"game.yaml": HEAD + "palette: {club: '#104060'}"}
    data = Shop(
        tmp_path, "cards:\n" + bullets("only", 4, "colour: club"), about, templates
    ).verified()
    assert "Club copy" in texts(data)[0]
    beside = [where(data, 0, words) for words in ("Only", "only line 2")]
    colours = [picture(data).getpixel((round(70 * MM), round((y + 2) * MM))) for _, y in beside]
    assert colours == [(0x10, 0x40, 0x60), (0xFF, 0xEE, 0)]


@pytest.mark.parametrize(
    ("css", "said"),
    [
        ("li { text-overflow: ellipsis; overflow: hidden }", "'text-overflow: ellipsis'"),
        ("section { line-clamp: 1 }", "'line-clamp'"),
        ("section { height: 5mm; overflow: hidden }", "mm past its foot"),
        (".card { height: 10mm }", "mm past its foot"),
        ("li { width: 5mm; overflow: hidden; white-space: nowrap }", "mm too wide"),
        ("li { position: relative; left: -30mm }", "mm too wide"),
        ("li + li { break-before: page }", "breaks the page inside it"),
        (".piece { display: none }", "hides"),
        (".side:first-child .placed li { height: 100mm }", "past its foot"),
    ],
)
def test_a_style_that_would_lose_text_is_an_overflow(tmp_path, css, said):
    problems = list(styled(tmp_path, css).problems)
    assert {(each.severity, each.code) for each in problems} == {("error", "overflow")}
    assert any(said in each.message for each in problems)


def test_the_mono_edition_is_checked_too(tmp_path):
    shop = Shop(tmp_path, RULES, templates={"custom.css": ".mono li { padding-bottom: 5mm }"})
    shop.press.sheet(shop.sheet)
    [message] = shop.messages
    # Four bullets of 5 mm, less the millimetre of slack, are rounded up.
    assert re.match("In print, the card 'only' runs (19|20) mm past its foot", message)


def test_weasyprints_complaints_are_located_warnings_and_never_noise(tmp_path, caplog, capfd):
    css = (
        "@media screen { p { zoom: 2 } }\n@media (max-width: 9em) { p { top: 0 } }\np { colr: red }"
    )
    with caplog.at_level(logging.WARNING):
        [problem] = styled(tmp_path, css).problems
    assert (problem.severity, problem.line, problem.column) == ("warning", 3, 5)
    assert problem.file.endswith("custom.css")
    assert "colr: red" in problem.message
    assert (caplog.records, tuple(capfd.readouterr())) == ([], ("", ""))


def test_the_network_is_never_asked(tmp_path):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        css = f"\n@import '{address}/a.css';\n.card {{ background: url({address}/b.png) }}"
        problems = list(styled(tmp_path, css).problems)
        assert select([server], [], [], 0)[0] == []
    assert [(each.code, each.line) for each in problems] == [("file", 1), ("file", 2)]
    assert all("outside the project" in each.message for each in problems)


def test_only_files_inside_the_project_are_read(tmp_path):
    project = tmp_path / "project"
    (project / "templates").mkdir(parents=True)
    (tmp_path / "secret.css").write_text("li::after { content: 'secret' }")
    (project / "templates" / "link.css").symlink_to(tmp_path / "secret.css")
    imports = ("own.css", "../../secret.css", "link.css", "absent.css")
    templates = {
        "custom.css": "".join(f"@import '{name}';\n" for name in imports),
        "own.css": "li::after { content: 'own' }",
    }
    shop = Shop(project, RULES, templates=templates)
    [text] = texts(shop.pdf())
    assert ("own" in text, "secret" in text) == (True, False)
    assert [(each.line, each.message.split(". ")[1]) for each in shop.problems] == [
        (2, "It is outside the project"),
        (3, "It is outside the project"),
        (4, "There is no such file."),
    ]


def test_a_broken_print_template_is_a_located_error(tmp_path):
    shop = Shop(tmp_path, RULES, templates={"print/head.html": "\n{{ about.titel }}"})
    assert shop.press.sheet(shop.sheet) == {}
    [problem] = shop.problems
    assert (problem.code, problem.line) == ("template", 2)


def test_a_style_sheet_added_to_refgens_own_folder_finds_its_files(tmp_path, monkeypatch):
    """In a checkout, the packaged templates are the project's too."""
    own = shutil.copytree(bundled.TEMPLATES, tmp_path / "templates")
    monkeypatch.setattr(bundled, "TEMPLATES", own)
    (own / "more.css").write_text("li::after { content: 'added' }")
    shop = Shop(tmp_path, RULES, templates={"custom.css": "@import 'more.css';"})
    assert ("added" in texts(shop.pdf())[0], shop.messages) == (True, [])


def test_a_failure_inside_weasyprint_is_a_problem_and_not_a_traceback(tmp_path):
    [problem] = styled(tmp_path, "@import 'custom.css';").problems
    assert (problem.code, problem.file.endswith("custom.css")) == ("print", True)


def test_a_damaged_picture_or_font_is_an_error(tmp_path):
    css = "@font-face { font-family: A; src: url(a.ttf) } li { background: url(a.png) }"
    shop = Shop(tmp_path, RULES, templates={"custom.css": css, "a.ttf": "OTTO", "a.png": "PNG"})
    shop.pdf()
    picture, font = (each.message for each in shop.problems if each.severity == "error")
    assert ("a.png" in picture, "Font-face 'A'" in font) == (True, True)


def saved(mode, format):
    """Dark grey on the left and light grey on the right, or black and white in one bit."""
    dark, light = {"1": (0, 255), "I;16": (64 * 257, 192 * 257)}.get(mode, (64, 192))
    made = Image.new("I;16" if mode == "I;16" else "L", (200, 40), dark)
    made.paste(Image.new(made.mode, (100, 40), light), (100, 0))
    made.convert(mode).save(file := BytesIO(), format)
    return file.getvalue()


def test_every_kind_of_picture_keeps_its_shades_in_both_inks(tmp_path):
    kinds = [(mode, "png") for mode in ("RGB", "RGBA", "P", "L", "LA", "I;16", "1")]
    kinds += [(mode, "jpeg") for mode in ("RGB", "L", "CMYK")]
    files = {f"{n}.{format}": saved(mode, format) for n, (mode, format) in enumerate(kinds)}
    body = "".join(f"      - '![Map]({name})'\n" for name in files)
    shop = Shop(tmp_path, f"cards:\n  maps:\n    body:\n{body}", files)
    for mono in (False, True):
        page = pypdfium2.PdfDocument(shop.pdf(mono=mono))[0]
        drawn = page.render(1).to_pil().convert("L")
        pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        for (mode, _), each in zip(kinds, pictures, strict=True):
            left, bottom, right, top = each.get_bounds()
            y = page.get_height() - (bottom + top) / 2
            shades = [drawn.getpixel((x, y)) for x in (left + 9, right - 9)]
            # CMYK has no one conversion.
            slack = 40 if mode == "CMYK" and not mono else 3
            assert shades == pytest.approx([0, 255] if mode == "1" else [64, 192], abs=slack), mode
    assert shop.messages == []


def test_a_gradient_is_grey_in_mono(tmp_path):
    stops = '<stop offset="0" stop-color="red"/><stop offset="1" stop-color="blue"/>'
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">'
        f'<linearGradient id="a">{stops}</linearGradient>'
        '<rect width="120" height="60" fill="url(#a)"/></svg>'
    )
    shop = Shop(tmp_path, "cards: {map: {body: ['![Map](map.svg)']}}", {"map.svg": svg})
    colours = {colour for _, colour in picture(shop.pdf(mono=True)).getcolors(10**6)}
    assert max(max(each) - min(each) for each in colours) <= 2
    # Red is 76 and blue 29, and every shade between is there.
    assert {each[0] for each in colours} >= set(range(35, 70))
