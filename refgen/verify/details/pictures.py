"""Tells which of a game's pictures a PDF draws.

Each file is drawn again, small, by a renderer that has no part in printing. Two renderers never
agree to the pixel, so a drawing is wrong only if it is much more like another of the files.
"""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageFilter, ImageOps

from refgen.source.drawings import read_picture
from refgen.verify.read.detailed import Drawing
from refgen.verify.read.pdf_paint import SIDE, lettering

# Of 255: what smoothing and rounding may change in a pixel.
_NOISE = 20
_BEYOND_NOISE = [max(0, change - _NOISE) for change in range(256)]
_MUCH = 3
# A difference that amounts to less than half a pixel turned from black to white is none.
_SLIGHT = 128
_SVG = "{http://www.w3.org/2000/svg}"


class Gallery:
    def __init__(self, files: Mapping[str, Path], mono: bool) -> None:
        self._files, self._mono = files, mono
        self._known: dict[str, tuple[Image.Image, str] | None] = {}
        self._judged: dict[tuple[Drawing, str], str] = {}

    def shown(self, drawing: Drawing, meant: str) -> str:
        """The name of the picture that it is, or "" if it is blank. `meant` wins where in doubt."""
        if (drawing, meant) not in self._judged:
            self._judged[drawing, meant] = self._judge(drawing, meant)
        return self._judged[drawing, meant]

    def _judge(self, drawing: Drawing, meant: str) -> str:
        own = self._reference(meant)
        if own is None:
            return meant
        square = Image.frombytes("RGBA", (SIDE, SIDE), drawing.pixels)
        seen = self._prepared(square)
        off = _distance(seen, own[0])
        if not square.getbbox():
            return "" if off > _SLIGHT else meant
        if off <= _SLIGHT and drawing.letters == own[1]:
            return meant
        rivals = {}
        for name in self._files:
            if other := self._reference(name):
                distance = _distance(seen, other[0])
                # Letters come out in another font, so they are compared as text as well.
                by_letters = drawing.letters and own[1] != drawing.letters == other[1]
                is_nearer = _MUCH * distance + _SLIGHT < off
                if is_nearer or (by_letters and distance < _MUCH * off + _SLIGHT):
                    rivals[name] = distance
        return min(rivals, key=rivals.__getitem__, default=meant)

    def _reference(self, name: str) -> tuple[Image.Image, str] | None:
        if name not in self._known:
            found = _drawn(read_picture(self._files[name]).data, name.lower().endswith(".svg"))
            self._known[name] = found and (self._prepared(found[0]), found[1])
        return self._known[name]

    def _prepared(self, square: Image.Image) -> Image.Image:
        """On black and on white, side by side, so that what is clear differs from both."""
        both = Image.new("RGB", (2 * SIDE, SIDE))
        both.paste("white", (0, 0, SIDE, SIDE))
        for left in (0, SIDE):
            both.paste(square, (left, 0), square)
        return (both.convert("L") if self._mono else both).filter(ImageFilter.BoxBlur(1))


def _distance(one: Image.Image, other: Image.Image) -> int:
    counts = ImageChops.difference(one, other).histogram()
    bands = len(counts) // 256
    return sum(map(int.__mul__, counts, _BEYOND_NOISE * bands)) // bands


@lru_cache(maxsize=256)
def _drawn(data: bytes, is_svg: bool) -> tuple[Image.Image, str] | None:
    """The square and its letters. None for a file that only the printer can draw."""
    try:
        data, letters = _from_svg(data) if is_svg else (data, "")
        picture = ImageOps.exif_transpose(Image.open(BytesIO(data)))
        if picture.mode == "I;16":
            picture = picture.point(lambda shade: shade / 257)
        return picture.convert("RGBA").resize((SIDE, SIDE), Image.Resampling.BOX), letters
    except (ValueError, OSError, ElementTree.ParseError):
        return None


def _from_svg(data: bytes) -> tuple[bytes, str]:
    import fontpkg_source_sans_3
    import resvg_py

    root = ElementTree.fromstring(data)
    texts = (node for node in root.iter() if node.tag in ("text", f"{_SVG}text"))
    letters = lettering(words for node in texts for words in node.itertext())
    face, fonts = "Source Sans 3", Path(fontpkg_source_sans_3.ROOT) / "files"
    png = resvg_py.svg_to_bytes(
        ElementTree.tostring(root, "unicode"),
        width=4 * SIDE,
        height=4 * SIDE,
        dpi=96,
        skip_system_fonts=True,
        font_dirs=[str(fonts)] if letters else [],
        font_family=face,
        serif_family=face,
        sans_serif_family=face,
        monospace_family=face,
    )
    return png, letters
