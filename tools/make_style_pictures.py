"""Draws docs/style-NAME.png for each style: the same sheet, set in that style."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

ROOT = Path(__file__).parent.parent
GAME = Path(__file__).parent / "style-sample"
BANDS = "{columns: [{cards: turn}, {cards: ground}]}, {columns: [{cards: drive}, {cards: hazard}]}"
THEMES = {
    "cards": "{style: cards}",
    "ledger": "{style: ledger, colour: navy}",
    "compact": "{style: compact, colour: forest, capitals: yes}",
}


def drawn(pdf: Path) -> Image.Image:
    """Down to the end of the cards, without the empty paper and the foot."""
    side = pypdfium2.PdfDocument(pdf)[0].render(scale=2).to_pil()
    above_foot = side.crop((0, 0, side.width, side.height * 92 // 100))
    _, top, _, bottom = ImageOps.invert(above_foot.convert("L")).getbbox()
    return ImageOps.expand(side.crop((0, 0, side.width, bottom + top)), 2, "#d8d8d2")


def main() -> None:
    with TemporaryDirectory() as project:
        game = shutil.copytree(GAME, Path(project, "content/sample"))
        with (game / "sheets.yaml").open("w") as sheets:
            sheets.write("sheets:\n")
            for style, theme in THEMES.items():
                own = "title: Player aid, papers: a4, mono: no, type_size: 10"
                sheets.write(f"  {style}: {{{own}, theme: {theme}, cards: [{BANDS}]}}\n")
        subprocess.run([sys.executable, "-m", "refgen", "build"], cwd=project, check=True)
        for style in THEMES:
            picture = drawn(Path(project, f"site/sample/print/{style}-a4.pdf"))
            picture.quantize().save(ROOT / f"docs/style-{style}.png", optimize=True)


if __name__ == "__main__":
    main()
