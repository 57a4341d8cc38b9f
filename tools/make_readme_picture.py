"""Draws docs/sheet.png, both sides of a bundled sheet. Run it after `make site`."""

from __future__ import annotations

from pathlib import Path

import pypdfium2
from PIL import Image

ROOT = Path(__file__).parent.parent
SHEET = ROOT / "site/last-hundred-yards/print/quick-reference-a4.pdf"
GAP = 16


def main() -> None:
    sides = [page.render(scale=1.5).to_pil() for page in pypdfium2.PdfDocument(SHEET)]
    width, height = sides[0].size
    picture = Image.new("RGB", (len(sides) * (width + GAP) + GAP, height + 2 * GAP), "#d8d8d2")
    for number, side in enumerate(sides):
        picture.paste(side, (GAP + number * (width + GAP), GAP))
    picture.save(ROOT / "docs/sheet.png", optimize=True)


if __name__ == "__main__":
    main()
