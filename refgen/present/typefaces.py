"""The packaged typefaces. Charts measure their words in them, and print sets them."""

from pathlib import Path

import fontpkg_source_sans_3
import fontpkg_source_serif_4

_SANS, _SERIF = (
    Path(each.ROOT) / "files" for each in (fontpkg_source_sans_3, fontpkg_source_serif_4)
)
SANS = {
    "regular": _SANS / "SourceSans3[wght].ttf",
    "italic": _SANS / "SourceSans3-Italic[wght].ttf",
}
SERIF = {
    "regular": _SERIF / "SourceSerif4[opsz,wght].ttf",
    "italic": _SERIF / "SourceSerif4-Italic[opsz,wght].ttf",
}
# Source Serif is drawn for many sizes. tools/make_web_fonts.py takes the same one.
SERIF_OPTICAL_SIZE = 16


def packaged_family(style: str) -> dict[str, Path]:
    return SERIF if style == "ledger" else SANS
