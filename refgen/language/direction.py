"""Sets a page from right to left: its style sheets mirrored, and its figures left as they read."""

import re

# The letters of Hebrew, Arabic and the other scripts that run from the right, less their digits.
LEFTWARD = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc"
# Unicode's own marks around a stretch that runs from the left, and the same for WeasyPrint.
ISOLATE = "\u2066", "\u2069"
SPAN = '<span dir="ltr">', "</span>"

_SIGN = rf"(?![{LEFTWARD}_])[\w½¼¾⅓⅔]"
_COMPARISON = r"[≤≥]|&[lg]t;"
_WORD = rf'(?:<span class="value">(?:(?![{LEFTWARD}])[^<])+</span>|(?:{_SIGN})+)'
# A hyphen after a letter of those scripts joins it to a figure, and is no minus.
_BEFORE = rf"(?:{_COMPARISON}|[+−±×§]|(?<![{LEFTWARD}])-)"
_FIGURE = rf"{_BEFORE}*{_WORD}(?:[-–+−×.,:/'’]{_BEFORE}*{_WORD}|{_WORD})*[+%°]?"
# Words of the Latin alphabet keep their order too, but a list of figures runs with its sentence.
_STRETCH = rf"{_FIGURE}(?:(?<=[A-Za-z])[,:;.]? (?=[A-Za-z]){_FIGURE})*"
_PARTS = re.compile(
    rf"<(style|script|svg|title)\b[\s\S]*?</\1>|(?P<stretch>{_STRETCH}|{_COMPARISON})|<[^>]*>|&#?\w+;"
)
_DECLARATIONS = re.compile(r"^(?!\.crop|@font-face)(.*?\{)([^{}]*)(?=\})", re.MULTILINE)
_SIDE = r" ([^\s;()]+)"
_FOUR_SIDES = re.compile(rf"(\b(?:margin|padding|border-width):){_SIDE * 4}(?=;)")


def isolated(html: str, marks: tuple[str, str]) -> str:
    """Each figure with its signs between these marks. Without them +1 would show as 1+."""
    # In print a value holds the space before it, which would end up on its other side.
    html = str(html).replace('<span class="value"> ', ' <span class="value">')
    return _PARTS.sub(lambda part: part[0].join(marks) if part["stretch"] else part[0], html)


def mirrored(css: str) -> str:
    """One of refgen's style sheets, which have a rule to a line, with left and right swapped."""

    def turned(rule: re.Match[str]) -> str:
        own = re.sub(r"\b(left|right)\b", lambda m: "left" if m[0] == "right" else "right", rule[2])
        return rule[1] + _FOUR_SIDES.sub(r"\1 \2 \5 \4 \3", own)

    return _DECLARATIONS.sub(turned, css)
