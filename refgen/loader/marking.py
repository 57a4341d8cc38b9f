"""Sets the sign beside what a variant changes. It is a note, so it prints and is proved as one."""

import re
from dataclasses import replace

from refgen.expressions.syntax import Expression
from refgen.language.catalogue import Language
from refgen.model.cards import Block, Card, Heading, Question, RuleBlock, WorkedExample
from refgen.model.family import CHANGED, Marks
from refgen.model.prose import SLOT, Note, Prose
from refgen.model.rules import Row, Rule, Table
from refgen.problems import Place
from refgen.values.rich import keeping

_OPENING = r"[ \t]*(?:[-+*] |\w{1,3}[.)] |[|#>]|```|~~~|:::)"
# A paragraph, a bullet, a heading or a row, from its first word to its last.
_PASSAGE = re.compile(
    r"^(```|~~~)[\s\S]*?^\1|^:::.*|^[ |:-]+$|^[|#].*|^.*\|.*|"
    rf"\S.*(?:\n(?!{_OPENING})[ \t]*\S.*)*",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[.!?;][*_)]*(?=\s)")


def unspaced(expression: Expression) -> str:
    return "".join(expression.source.split())


def passages(markdown: str, phrase: bool) -> list[tuple[int, int]]:
    """Where each part of a text that can take a mark of its own starts and ends."""
    if phrase:
        return [(0, len(markdown))]
    found = (each for each in _PASSAGE.finditer(markdown) if re.search(r"\w", each[0]))
    return [
        (each.start(), each.start() + len(each[0].rstrip(" |")))
        for each in found
        if not each[0].startswith(("```", "~~~", ":::"))
    ]


class Marker:
    def __init__(self, marks: Marks, language: Language, place: Place) -> None:
        self.marks, self.note = marks, Note(CHANGED, place)
        base = re.sub(r"[^\w\s]", lambda sign: "\\" * sign[0].isascii() + sign[0], marks.base)
        # Translators: Explains the sign beside what a variant changes. {base} is an edition.
        self.note.text = Prose(language.say("Differs from: {base}.", base=base), (), True, place)

    def prose(self, prose: Prose, written_at: Place) -> Prose:
        wanted = self.marks.prose.get(written_at)
        if wanted is None:
            return prose
        markdown, parts = prose.markdown, passages(prose.markdown, prose.phrase)
        # A translation may be parted in another way, and then it is marked throughout.
        alike = len(parts) == wanted.of or not wanted.passages
        reworded = [part for n, part in enumerate(parts) if n in wanted.passages or not alike]
        ends = {end for _, end in reworded}
        for start, end in set(parts).difference(reworded):
            for found in SLOT.finditer(markdown, start, end):
                mark = prose.marks[int(found[1])]
                if isinstance(mark, Expression) and unspaced(mark) in wanted.values:
                    # After its sentence, which then still reads straight through.
                    stop = _SENTENCE_END.search(markdown, found.end(), end)
                    ends.add(stop.end() if stop else end)
        slot = f"\ufdd0{len(prose.marks)}\ufdd1"
        for end in sorted(ends, reverse=True):
            # Emphasis does not close if a word follows it at once.
            gap = "\N{NO-BREAK SPACE}" * markdown[:end].endswith(("*", "_", "~"))
            markdown = markdown[:end] + gap + slot + markdown[end:]
        return replace(prose, markdown=markdown, marks=(*prose.marks, self.note)) if ends else prose

    def rule(self, rule: Rule) -> Rule:
        body, cells = rule.body, self.marks.cells.get(rule.name)
        if not (cells and isinstance(body, Table)):
            return rule
        marked: dict[Row, Row] = {}
        for number, output in sorted(cells):
            row = body.rows[number]
            # Where the cells hold ranges, it is the range that has moved.
            at = list(rule.inputs).index(body.cells) if body.cells else len(rule.inputs) + output
            notes = list(marked.get(row, row).notes)
            notes[at] += (self.note,)
            marked[row] = replace(row, notes=tuple(notes))
        rows, *lines = (tuple(marked.get(r, r) for r in e) for e in (body.rows, *body.cell_lines))
        return replace(rule, body=replace(body, rows=rows, cell_lines=tuple(lines)))

    def card(self, card: Card) -> Card:
        wanted = self.marks.blocks.get(card.id, set())
        if not (wanted or card.id in self.marks.cards):
            return card
        body = [_marked(block) if n in wanted else block for n, block in enumerate(card.body)]
        titles = card.titles
        # A block that has no title of its own is marked in the band.
        if card.id in self.marks.cards or any(body[n] is card.body[n] for n in wanted):
            titles = (*titles[:-1], (_signed(titles[-1][0]), titles[-1][1]))
        notes = card.notes | {CHANGED: self.note}
        return replace(card, titles=titles, body=tuple(body), notes=notes)


def _signed(title: str) -> str:
    return keeping(f"{title}\N{NO-BREAK SPACE}{CHANGED}", title)


def _marked(block: Block) -> Block:
    if isinstance(block, Heading | RuleBlock | Question) and block.title:
        return replace(block, title=_signed(block.title))
    if isinstance(block, WorkedExample) and block.example.title:
        return replace(block, example=replace(block.example, title=_signed(block.example.title)))
    return block
