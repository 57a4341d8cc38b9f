"""Draws the pictures of the manual and the README, from the gallery's own examples.

Run it after `make site`. The calculators need Chromium.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
GALLERY = (ROOT / "docs/gallery.md").read_text("utf-8")
BANDS = "{columns: [{cards: turn}, {cards: ground}]}, {columns: [{cards: drive}, {cards: hazard}]}"
GROUND, GAP = "#d8d8d2", 16


def save(picture: Image.Image, name: str) -> None:
    picture.save(ROOT / f"docs/pictures/{name}.png", optimize=True)


def side(pdf: Path, scale: float) -> Image.Image:
    """The first, down to the end of the cards, without the empty paper and the foot."""
    whole = pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil()
    above_foot = whole.crop((0, 0, whole.width, whole.height * 92 // 100))
    _, top, _, bottom = ImageOps.invert(above_foot.convert("L")).getbbox()
    return whole.crop((0, 0, whole.width, bottom + top))


def on_a_phone(page: Path, part: str, scratch: Path) -> Image.Image:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 390, "height": 1400}, device_scale_factor=2)
        tab.goto(page.as_uri(), wait_until="networkidle")
        tab.locator(part).first.screenshot(path=scratch / "shot.png")
    return Image.open(scratch / "shot.png").copy()


def gallery(project: Path) -> None:
    (game := project / "content/gallery").mkdir(parents=True)
    (game / "game.yaml").write_text("format: 1\ntitle: Convoy\n")
    for number, text in enumerate(re.findall(r"(?ms)^```yaml\n(.*?)^```", GALLERY)):
        (game / f"{number:02}.yaml").write_text(text, "utf-8")
    themes = re.findall(r"(?m)^`theme: (\{style: (\w+).*)`$", GALLERY)
    own = f"title: Player aid, papers: a4, mono: no, type_size: 10, cards: [{BANDS}]"
    sheets = "".join(f"  {style}: {{{own}, theme: {theme}}}\n" for theme, style in themes)
    sample = shutil.copytree(ROOT / "tools/style-sample", project / "content/sample")
    (sample / "sheets.yaml").write_text(f"sheets:\n{sheets}")
    subprocess.run([sys.executable, "-m", "refgen", "build"], cwd=project, check=True)

    for card in re.findall(r'<img src="pictures/(\w+)\.png"', GALLERY):
        if card == "calculator":
            picture = on_a_phone(project / f"site/gallery/{card}.html", "article", project)
        else:
            picture = Image.open(project / f"site/gallery/images/{card}.png")
        save(ImageOps.contain(picture, (680, 4000)), card)
    for _, style in themes:
        picture = side(project / f"site/sample/print/{style}-a4.pdf", 2)
        save(ImageOps.expand(picture, 2, GROUND), f"style-{style}")


def readme(scratch: Path) -> None:
    sheet = side(ROOT / "site/river-crossing/print/quick-reference-a4.pdf", 1.5)
    showpiece = side(ROOT / "site/last-hundred-yards/print/quick-reference-a4.pdf", 1.5)
    form = on_a_phone(ROOT / "site/river-crossing/barrage.html", "article", scratch)
    parts = [ImageOps.contain(each, (2000, 900)) for each in (showpiece, sheet, form)]
    width = sum(each.width + GAP for each in parts) + GAP
    picture, left = Image.new("RGB", (width, 900 + 2 * GAP), GROUND), GAP
    for each in parts:
        picture.paste(each, (left, GAP))
        left += each.width + GAP
    save(picture, "sheet")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        gallery(Path(folder))
        readme(Path(folder))
