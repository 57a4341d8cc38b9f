"""Makes the site's fonts from Source Sans 3. It takes too long to do in every build.

The Open Font License reserves the name "Source", so these subsets go by another.
"""

from io import BytesIO

import fontpkg_source_sans_3
from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from refgen.bundled import TEMPLATES

FACES = {"regular": "SourceSans3[wght].ttf", "italic": "SourceSans3-Italic[wght].ttf"}
# templates/web/site.css repeats these ranges.
RANGES = {
    "latin": "20-FF,2010-2044,2150-215E,2190-2193,2212,2260-2265,25A0-25CF,2713",
    "more": "100-17F,218-21B,370-3FF,400-45F,490-491",
}


def make(face: str, part: str) -> None:
    font = TTFont(fontpkg_source_sans_3.ROOT / "files" / FACES[face], recalcTimestamp=False)
    features = ["kern", "mark", "ccmp", "locl", "lnum", "tnum"]
    cutter = subset.Subsetter(subset.Options(layout_features=features, name_IDs=[0, 1, 2, 13, 14]))
    cutter.populate(unicodes=subset.parse_unicodes(RANGES[part]))
    cutter.subset(font)
    font.save(saved := BytesIO())
    font = instantiateVariableFont(TTFont(saved, recalcTimestamp=False), {"wght": (400, 700)})
    for record in font["name"].names:
        if record.nameID not in (0, 13, 14):
            record.string = record.toUnicode().replace("Source", "Refgen")
    font.flavor = "woff2"
    font.save(TEMPLATES / "web" / "assets" / f"{face}-{part}.woff2")


if __name__ == "__main__":
    for name in FACES:
        for characters in RANGES:
            make(name, characters)
