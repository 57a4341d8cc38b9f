"""What a style can do to a card's words: hide them, add to them, or change what they mean."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from refgen.verify.read.visibility import INLINE
from refgen.verify.styles.cascade import Blame, Look
from refgen.verify.styles.measures import colour_of, contrast, tokens_of, words_of
from refgen.verify.styles.outline import DRAWN
from refgen.verify.styles.placing import TABLE_PARTS, misplacings
from refgen.verify.styles.properties import SIDES

# In pixels.
_SMALLEST_TYPE = 5
_FAINTEST = 0.15
# Far under the 4.5 that is good to read: #ddd on white falls short, and #ccc does not.
_LEAST_CONTRAST = 1.5
_SIGNS = re.compile("[-+−–±×÷<>≤≥=≠%†‡*¶/]")
_COUNTING = re.compile(r"decimal.*|(lower|upper)-(roman|alpha|latin)|revert|")
_CALCULATORS_OWN = re.compile(r"--(adds|(total|sum|way|show|box)\d+|(line|stage)\d+-\d+)")
_NOTHING = ("", "none", "normal", "unset", "initial", "revert")


class Harm(NamedTuple):
    # With {} for the words that suffer.
    deed: str
    blame: Blame
    only_colour: bool = False


def harms(look: Look) -> Iterator[Harm]:
    """Those that an author has a part in."""
    judge = _additions if look.part in ("before", "after", "marker") else _to_element
    return (harm for harm in judge(look) if harm.blame)


def _to_element(look: Look) -> Iterator[Harm]:
    traits, display = look.traits, look["display"]
    if traits.hidden:
        if display.value not in _NOTHING:
            yield Harm("shows {}, which the page hides", display.blame)
        return
    if display.value == "none":
        yield Harm("hides {}", display.blame)
    if "switched" in traits.zones:
        yield Harm("overrules the calculator on when to show {}", display.blame)
        own = tuple(
            each for each in look.authors_variables if _CALCULATORS_OWN.fullmatch(each.name)
        )
        yield Harm("changes the calculator's sum for {}", own)
    if look["content-visibility"].value == "hidden":
        yield Harm("hides {}", look["content-visibility"].blame)
    if look["content"].value.startswith(("url", "image", "linear", "radial")):
        yield Harm("puts a picture in place of {}", look["content"].blame)
    if look.is_authored:
        yield from (Harm(*each) for each in misplacings(look))
    yield from _striking(look)
    yield from _numbering(look)
    if traits.tag in DRAWN and "drawing" in traits.zones:
        for name in ("fill", "fill-opacity", "stroke", "stroke-opacity", "d"):
            yield Harm("repaints a diagram, whose colours have a meaning", look[name].blame)
    if traits.worded or look.part:
        yield from _to_words(look)


def _to_words(look: Look) -> Iterator[Harm]:
    if look["visibility"].value in ("hidden", "collapse"):
        yield Harm("hides {}", look["visibility"].blame)
    if look.opacity[0] < _FAINTEST:
        yield Harm("makes {} transparent", look.opacity[1])
    if look.traits.tag == "img" or look.traits.tag in DRAWN - {"text"}:
        return
    size, blame = look.size
    if size < _SMALLEST_TYPE:
        yield Harm("makes {} too small to read", blame)
    for name, least in (("letter-spacing", -0.2), ("word-spacing", -0.6)):
        if (look.pixels(name, size) or 0) < least * size:
            yield Harm("piles up the letters of {}", look[name].blame)
    if look["text-security"].value not in _NOTHING:
        yield Harm("hides {}", look["text-security"].blame)
    if look.traits.cased and look["text-transform"].value not in _NOTHING:
        deed = "changes the capitals of {}, which tell two of the game's codes apart"
        yield Harm(deed, look["text-transform"].blame)
    if look.traits.tag not in DRAWN:
        yield from _colouring(look)


def _colouring(look: Look) -> Iterator[Harm]:
    (ink, blame), (ground, behind) = look.ink, look.ground
    if (fill := look["text-fill-color"]).value not in (*_NOTHING, "currentcolor"):
        ink, blame = colour_of(fill.value, ink, look.dark), fill.blame
    if ink is None or _is_outlined(look):
        return
    if ink.alpha < _FAINTEST:
        yield Harm("makes {} transparent", blame)
    elif ground is not None:
        seen = ink._replace(alpha=ink.alpha * look.opacity[0]).over(ground)
        if contrast(seen, ground) < _LEAST_CONTRAST:
            deed = f"makes {{}} too like its background ({seen} on {ground})"
            yield Harm(deed, (*blame, *behind, *look.opacity[1]), only_colour=True)


def _is_outlined(look: Look | None) -> bool:
    """Letters also show by a shadow, an outline, or a background that is cut to their shape."""
    if look and any(look[name].value not in _NOTHING for name in ("text-shadow", "text-stroke")):
        return True
    while look and look["background-clip"].value != "text":
        look = look.parent
    return look is not None


def _striking(look: Look) -> Iterator[Harm]:
    value, blame = look["text-decoration"]
    is_struck, is_meant = "line-through" in value, look.traits.tag in ("s", "del")
    if is_struck and not is_meant:
        yield Harm("strikes out {}", blame)
    elif is_meant and not is_struck and not look.part:
        yield Harm("no longer strikes out {}", blame)


def _is_numbered(look: Look) -> bool:
    """Whether it is an item that the browser numbers."""
    owner = look.parent if look.part else look
    return bool(owner and owner.parent and owner.traits.tag == "li" and _is_list(owner.parent))


def _is_list(look: Look) -> bool:
    return look.traits.tag == "ol" and not look.part


def _numbering(look: Look) -> Iterator[Harm]:
    deed = "changes or hides the number of {}"
    if _is_numbered(look) and not look.part:
        # A browser's own rule for <ol> stops what is set further out.
        assert look.parent
        kind = look.own.get("list-style-type") or look.parent.own.get("list-style-type")
        if kind and not _COUNTING.fullmatch(kind.value):
            yield Harm(deed, kind.blame)
        if "list-item" not in look["display"].value:
            yield Harm(deed, look["display"].blame)
    for name in ("counter-reset", "counter-set", "counter-increment"):
        if "list-item" in look[name].value and (_is_numbered(look) or _is_list(look)):
            yield Harm(deed, look[name].blame)
    if look.traits.tag == "li" and not _is_numbered(look) and "rules" in look.traits.zones:
        value, blame = look["list-style-type"]
        if value not in ("", "revert") and (_COUNTING.fullmatch(value) or _says(value, False)):
            yield Harm("puts a number or word before {}", blame)


def _additions(look: Look) -> Iterator[Harm]:
    (value, blame), traits = look["content"], look.traits
    if look.part == "marker" and _is_numbered(look):
        if value not in ("", "normal") and "counter(list-item" not in value.replace(" ", ""):
            yield Harm("changes or hides the number of {}", blame)
        yield from _to_words(look)
        return
    if value in _NOTHING or look["display"].value == "none":
        return
    signs_count = traits.tag in INLINE or traits.tag in TABLE_PARTS
    if "rules" in traits.zones and _says(value, signs_count):
        yield Harm(f"adds {value.replace('{', '{{').replace('}', '}}')} to {{}}", blame)
    if _is_a_cover(look):
        yield Harm("covers {}", look["background-color"].blame)


def _says(content: str, signs_count: bool) -> bool:
    """Whether generated content is more than an ornament, such as a bullet or an arrow."""
    for token in tokens_of(content):
        if token == "/":
            break  # The rest is for screen readers.
        if token.type == "function" and token.lower_name in ("counter", "counters", "attr"):
            return True
        text = token.value if token.type == "string" else ""
        if any(map(str.isalnum, text)) or (signs_count and _SIGNS.search(text)):
            return True
    return False


def _is_a_cover(look: Look) -> bool:
    paint = colour_of(look["background-color"].value, look.ink.colour, look.dark)
    if look["position"].value not in ("absolute", "fixed") or (look.pixels("z-index") or 0) < 0:
        return False
    spans = (
        look[size].value in ("100%", "100vw", "100vh")
        or all(words_of(look[side].value)[:1] not in ([], ["auto"]) for side in sides)
        for size, sides in (("height", SIDES[::2]), ("width", SIDES[1::2]))
    )
    own = look.pixels("opacity")
    return paint is not None and paint.alpha * (1 if own is None else own) > 0.85 and all(spans)
