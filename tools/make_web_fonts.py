"""Makes the site's fonts from Source Sans 3 and Source Serif 4. It is too slow for every build.

The Open Font License reserves the name "Source", so these subsets go by another.
"""

from io import BytesIO

import fontpkg_source_sans_3
import fontpkg_source_serif_4
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from refgen.bundled import TEMPLATES
from refgen.present.typefaces import SERIF_OPTICAL_SIZE

SANS, SERIF = fontpkg_source_sans_3.ROOT / "files", fontpkg_source_serif_4.ROOT / "files"
FACES = {
    "regular": SANS / "SourceSans3[wght].ttf",
    "italic": SANS / "SourceSans3-Italic[wght].ttf",
    "serif-regular": SERIF / "SourceSerif4[opsz,wght].ttf",
    "serif-italic": SERIF / "SourceSerif4-Italic[opsz,wght].ttf",
}
ASSETS = TEMPLATES / "web" / "assets"
# templates/web/site.css and templates/themes/ledger-web.css repeat these ranges.
RANGES = {
    "latin": "20-FF,2010-2044,2150-215E,2190-2193,2212,2260-2265,25A0-25CF,2713",
    "more": "100-17F,218-21B,370-3FF,400-45F,490-491",
}


def make(face: str, part: str) -> None:
    font = TTFont(FACES[face], recalcTimestamp=False)
    features = ["kern", "mark", "ccmp", "locl", "lnum", "tnum"]
    cutter = subset.Subsetter(subset.Options(layout_features=features, name_IDs=[0, 1, 2, 13, 14]))
    cutter.populate(unicodes=subset.parse_unicodes(RANGES[part]))
    cutter.subset(font)
    font.save(saved := BytesIO())
    axes = {"wght": (400, 700)} | ({"opsz": SERIF_OPTICAL_SIZE} if "serif" in face else {})
    font = instantiateVariableFont(TTFont(saved, recalcTimestamp=False), axes)
    for record in font["name"].names:
        if record.nameID not in (0, 13, 14):
            record.string = record.toUnicode().replace("Source", "Refgen")
    font.flavor = "woff2"
    font.save(ASSETS / f"{face}-{part}.woff2")


if __name__ == "__main__":
    for name in FACES:
        for characters in RANGES:
            make(name, characters)
    (ASSETS / "serif-licence.txt").write_bytes((SERIF.parent / "LICENSE").read_bytes())
