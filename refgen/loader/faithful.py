"""A translation holds words only: it has the figures and marks of its source, and no others."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from refgen.expressions.syntax import BRACES
from refgen.language.catalogue import PLACEHOLDER, Language
from refgen.problems import listed

_KEPT = re.compile(
    rf"(?P<escaped>\\.)|{BRACES}"
    r"|§ ?[A-Za-z]{0,3}\d\w*(?:\.\w+)*|\^[^\W\d]\w*(?:-\w+)*|:[a-z][a-z0-9_-]*:"
    # Where a link leads, a picture, and a colour or a size.
    r"|(?<=\])\([^()\s]*\)|(?<=[])])\{[\w .=%-]*[.=][\w .=%-]*\}"
)
# Stands for a {{ }} while the signs around it are read.
_VALUE = "\ufdd2"
_FRACTIONS = "¼½¾⅓⅔⅕⅛"
_NUMBER = rf"(?:\d+(?:[.,:/]\d+)*[{_FRACTIONS}]?|[{_FRACTIONS}]|{_VALUE}\d+{_VALUE})"
# A dash after a word or a figure, as in "1-3" or "Level-2", is no sign.
_FIGURE = re.compile(
    rf"(?P<before>[≤≥<>]=? ?|[+−±×]|(?<![\w{_VALUE}%)*])[-–])?(?P<number>{_NUMBER})"
    rf"(?P<after>\+(?![\w{_VALUE}])| ?%)?"
)
_SIGNS = str.maketrans({"−": "-", "–": "-", " ": ""})


def is_message(source: str) -> bool:
    """Whether it could be a fixed word, in which braces hold placeholders and nothing else."""
    return not re.search("[{}]", PLACEHOLDER.sub("", source))


def placeholder_fault(sources: tuple[str, ...], form: str) -> str:
    wanted = set(PLACEHOLDER.findall(" ".join(sources)))
    optional = {"count"} if sources[1:] else set()
    if (set(PLACEHOLDER.findall(form)) ^ wanted) - optional or not is_message(form):
        names = listed(f"{{{name}}}" for name in sorted(wanted))
        return f"must have {names}, and no other braces" if names else "may have no braces"
    return ""


def figure_fault(source: str, form: str, written_in: Language, language: Language) -> str:
    """What a translation drops or adds, or nothing. Each side has its own decimal mark."""
    wanted, found = Counter(_kept(source, written_in)), Counter(_kept(form, language))
    lost, added = (listed(f"'{e}'" for e in part) for part in (wanted - found, found - wanted))
    if lost and added:
        return f"has {added} where its source has {lost}"
    return f"lacks {lost}, which its source has" if lost else added and f"adds {added}"


def words_of(text: str) -> str:
    """Without all that a translation must leave as it is."""
    return _KEPT.sub(" ", text)


def _kept(text: str, language: Language) -> Iterator[str]:
    values: list[str] = []
    marks: list[str] = []

    def lifted(found: re.Match[str]) -> str:
        if found["escaped"]:
            return found[0][1]
        if not found[0].startswith("{{"):
            marks.append(found[0].replace("§ ", "§"))
            return " "
        tokens = re.findall(r"""'[^']*'|"[^"]*"|\w+|\S""", found[0][2:-2])
        values.append(f"{{{{ {' '.join(tokens)} }}}}")
        return f"{_VALUE}{len(values) - 1}{_VALUE}"

    rest = _KEPT.sub(lifted, " ".join(text.split()))
    rest = re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), rest)
    # Emphasis may stand between a sign and its figure, and a break or a quote is no sign.
    rest = re.sub(r"[*_]+|<br ?/?>|(?<![^ ])> ", "", rest)
    if (mark := language.thousands_mark.strip() or " ") and re.search(r"\d{3}", rest):
        grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+(?!\d)"
        rest = re.sub(grouped, lambda found: found[0].replace(mark, ""), rest)
    yield from marks
    for found in _FIGURE.finditer(rest):
        before, after = ((found[side] or "").translate(_SIGNS) for side in ("before", "after"))
        number = found["number"]
        if number[0] == _VALUE:
            numbers = [values[int(number[1:-1])]]
        elif language.decimal_mark == "," and re.fullmatch(r"\d+,\d+", number):
            numbers = [number.replace(",", ".")]
        else:
            numbers = number.split(",")
        numbers[0] = before + numbers[0]
        numbers[-1] += after
        yield from numbers
