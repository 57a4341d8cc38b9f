"""Drafts as YAML, laid out as a person would type it."""

import re
from collections.abc import Iterator, Sequence
from math import prod

from refgen import limits
from refgen.importing.cells import as_prose
from refgen.importing.drafts import Draft, DraftField
from refgen.values.types import titled

_LINE = 100
# Columns are lined up as far as cells of this length.
_PADDED = 32
# About how many letters fit across one of a sheet's two columns.
_LETTERS_IN_A_COLUMN = 56
_PLAIN = re.compile(r"[^\W_](?:[^\n:#,\[\]{}]|:(?=\w))*(?<! )|-?\d*\.\.-?\d*")


def scalar(words: str) -> str:
    return words if _PLAIN.fullmatch(words) else "'" + words.replace("'", "''") + "'"


def needs_card(draft: Draft) -> bool:
    """Whether a default card would not do."""
    return not draft.outputs or draft.has_spans or _is_wide(draft)


def _is_wide(draft: Draft) -> bool:
    """Whether its longest words, side by side, need more than one column of a sheet."""
    columns = zip(*draft.lines, strict=True)
    words = (re.split(r"\s+", re.sub(r"\]\([^()\s]*\)", "", " ".join(cells))) for cells in columns)
    return sum(max(map(len, each)) + 2 for each in words) + 8 > _LETTERS_IN_A_COLUMN


def yaml_text(source: str, drafts: Sequence[Draft], cards: Sequence[str] | None) -> str:
    """With `cards`, which are written already, each draft gets a card after them."""
    rules = ["\n".join(_rule(draft)) for draft in drafts if draft.outputs]
    sections = [f"# Imported from {' '.join(source.split())}."]
    sections += ["rules:\n" + "\n\n".join(rules)] if rules else []
    if cards is not None:
        sections.append("cards:\n" + "\n".join([*cards, *map(_card, drafts)]))
    return "\n\n".join(sections) + "\n"


def _rule(draft: Draft) -> Iterator[str]:
    yield f"  {draft.name}:"
    if draft.title != titled(draft.name):
        yield f"    title: {scalar(draft.title)}"
    if notes := draft.above + draft.below:
        yield "    text: |"
        yield from _prose(notes, " " * 6)
    yield from _fields("inputs", draft.inputs)
    yield from _fields("outputs", draft.outputs)
    yield from (f"    {key}: {value}" for key, value in draft.keys.items())
    yield f"    {draft.key}: |"
    lines = [[cell or "-" for cell in line] for line in draft.lines]
    yield from (f"      {line}".rstrip() for line in _bar_lines(_upper_header(draft) + lines))


def _upper_header(draft: Draft) -> list[list[str]]:
    """Each group over the first of its columns. The other headers stand in both rows."""
    fields = draft.inputs + draft.outputs
    if not any(field.group for field in fields):
        return []
    before = ["", *(field.group for field in fields)]
    pairs = zip(fields, before, strict=False)
    return [["" if f.group and f.group == last else f.group or f.header for f, last in pairs]]


def _prose(paragraphs: Sequence[str], indent: str) -> Iterator[str]:
    for number, words in enumerate(paragraphs):
        # A footnote's star is no bullet.
        words = re.sub(r"^([-*+#>])(?= )", r"\\\1", as_prose(words))
        yield from [""] * bool(number) + [indent + words]


def _fields(key: str, fields: Sequence[DraftField]) -> Iterator[str]:
    entries = [f"{field.name}: {_type(field)}" for field in fields]
    if len(line := f"    {key}: {{{', '.join(entries)}}}") <= _LINE:
        yield line
    else:
        yield f"    {key}:"
        yield from (f"      {entry}" for entry in entries)


def _type(field: DraftField) -> str:
    keys = [f"{key}: {scalar(value)}" for key, value in field.keys.items()]
    if isinstance(field.type, list):
        choices = f"[{', '.join(map(scalar, field.type))}]"
        if len(choices) > _LINE:
            choices = "[" + ",".join(f"\n        {scalar(each)}" for each in field.type) + "]"
        return f"{{choices: {choices}, {', '.join(keys)}}}" if keys else choices
    if not keys:
        return field.type
    base = field.type[1:-1] if field.type.startswith("{") else f"type: {field.type}"
    return f"{{{base}, {', '.join(keys)}}}"


def _bar_lines(lines: Sequence[Sequence[str]]) -> list[str]:
    rows = [[cell.replace("|", "\\|").replace("\n", "<br>") for cell in line] for line in lines]
    lengths = ([n for n in map(len, column) if n <= _PADDED] for column in zip(*rows, strict=True))
    widths = [max(column, default=0) for column in lengths]
    return [" | ".join(map(str.ljust, row, widths)) for row in rows]


def _card(draft: Draft) -> str:
    if draft.outputs:
        cases = prod(field.size for field in draft.inputs)
        has_calculator = 0 < cases * len(draft.outputs) <= limits.DEFAULT_CALCULATOR_CASES
        head = card_head(draft.name, draft.title, "", _is_wide(draft))
        return "\n".join(head + rule_blocks(draft.name, has_calculator, draft.has_spans))
    cells = [list(map(as_prose, line)) for line in draft.lines]
    header, *rows = (f"| {line} |" for line in _bar_lines(cells))
    lines = [*_prose(draft.above, " " * 8), ""] if draft.above else []
    lines += [" " * 8 + line for line in (header, "|---" * len(draft.lines[0]) + "|", *rows)]
    lines += ["", *_prose(draft.below, " " * 8)] if draft.below else []
    head = card_head(draft.name, draft.title, "", _is_wide(draft))
    return "\n".join([*head, "      - |", *lines])


def rule_blocks(rule: str, has_calculator: bool, has_spans: bool = False) -> list[str]:
    table = f"{{rule: {rule}, span: yes}}" if has_spans else f"rule: {rule}"
    return [f"      - {table}", *[f"      - calculator: {{rule: {rule}}}"] * has_calculator]


def card_head(id: str, title: str, ref: str, wide: bool = False) -> list[str]:
    lines = [f"  {id}:"]
    lines += [f"    title: {scalar(title)}"] if title != titled(id) else []
    lines += [f"    ref: {scalar(ref)}"] if ref else []
    return [*lines, *["    wide: yes"] * wide, "    body:"]
