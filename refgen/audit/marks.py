"""Finds what a variant's cards say differently from its base's, as narrowly as it can be marked.

A sentence with a figure, a passage, a modifier and a table's cell each take a mark of their own.
Anything else in a block, such as a line that is gone or the odds in a table, marks its title.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import partial

from refgen.checks.boxes import cut, whole
from refgen.engine import Engine
from refgen.engine.outcomes import chances_of, mean_of
from refgen.expressions.syntax import Expression
from refgen.loader.marking import passages, unspaced
from refgen.model import cards
from refgen.model.cards import Block, Card, block_rule
from refgen.model.family import Marks, ProseMarks
from refgen.model.game import GameModel
from refgen.model.prose import SLOT, Note, Prose, Section
from refgen.model.rules import Modifier, Modifiers, Rule, Table
from refgen.plan.notes import CardNotes, printed_tables
from refgen.plan.tables import lookup_cases
from refgen.problems import RuleError
from refgen.values.ranges import bits, regions
from refgen.values.runtime import Value

# The parts of the model that are not printed with their owner, or are marked on their own.
_APART = {"place", "examples", "texts", "say", "rows", "cell_lines", "common", "default"}


def find_marks(base: GameModel, variant: GameModel) -> Marks:
    return _Finder(Engine(base), Engine(variant)).found()


class _Finder:
    def __init__(self, old: Engine, new: Engine) -> None:
        self.engines, self.old, self.new = (old, new), old.game, new.game
        self.marks = Marks()
        # The rules that print something else which no narrower mark shows.
        self.rules: set[str] = set()

    def found(self) -> Marks:
        old, new = self.old, self.new
        for name, rule in new.rules.items():
            if name not in old.rules or not self._marks_within(old.rules[name], rule):
                self.rules.add(name)
        for name, text in new.terms.items():
            self._mark_prose([old.terms[name]] if name in old.terms else [], [text])
        for name, ruling in new.rulings.items():
            self._mark_prose([old.rulings[name].text] if name in old.rulings else [], [ruling.text])
        for id, page in new.pages.items():
            self._mark_prose([old.pages[id].prose], [page.prose])
        for id, card in new.cards.items():
            if id not in old.cards or not self._marks_on(old.cards[id], card):
                self.marks.cards.add(id)
        return self.marks

    def _mark_prose(self, old: Iterable[Prose], new: Iterable[Prose]) -> bool:
        """Gives whether those marks tell all: they cannot show what is gone, or has moved."""
        old, new = list(old), list(new)
        before = [passage for prose in old for passage in _passages(prose)]
        after = [passage for prose in new for passage in _passages(prose)]
        values = {repr(e): _printed(self.engines[0], p, e) for p in old for e in p.expressions}
        for prose in new:
            own = _passages(prose)
            reworded = frozenset(n for n, passage in enumerate(own) if passage not in before)
            moved = frozenset(
                unspaced(each)
                for each in prose.expressions
                if repr(each) in values
                and values[repr(each)] != _printed(self.engines[1], prose, each)
            )
            if reworded or moved:
                self.marks.prose[prose.place] = ProseMarks(reworded, len(own), moved)
        kept, same = [p for p in after if p in before], [p for p in before if p in after]
        return len(after) >= len(before) and kept == same

    def _marks_within(self, old: Rule, new: Rule) -> bool:
        """Marks the narrow parts of a rule, and gives whether they are all that differs."""
        told = self._mark_prose(_prose_in(old), _prose_in(new))
        if isinstance(old.body, Modifiers) and isinstance(new.body, Modifiers):
            return self._mark_lines(old.body, new.body) and told and _head(old) == _head(new)
        if isinstance(old.body, Table) and isinstance(new.body, Table):
            told = self._mark_cells(old, new) and told and _look(old) == _look(new)
            return told and bool(
                new.name in self.marks.cells or _look(old.body.rows) == _look(new.body.rows)
            )
        # A step that is added or reworded has its mark, and a formula prints only its text.
        has_marks = any(prose.place in self.marks.prose for prose in _prose_in(new))
        is_alike = has_marks or not new.body.texts or _look(old.body) == _look(new.body)
        return told and is_alike and _head(old) == _head(new)

    def _mark_lines(self, old: Modifiers, new: Modifiers) -> bool:
        def printed(line: Modifier) -> object:
            return _look(line), _passages(line.text)

        before = list(map(printed, old.lines))
        for line in (line for line in new.lines if printed(line) not in before):
            self.marks.prose[line.text.place] = ProseMarks(frozenset([0]), 1, frozenset())
        return old.limit == new.limit

    def _mark_cells(self, old: Rule, new: Rule) -> bool:
        """Each cell that some case reaches for which the base has another answer."""
        assert isinstance(old.body, Table)
        assert isinstance(new.body, Table)
        kinds = [[(n, t.kind) for n, t in rule.inputs.items()] for rule in (old, new)]
        if kinds[0] != kinds[1]:
            return False
        types, own = list(new.inputs.values()), (1 << len(new.body.rows)) - 1
        boxes = [row.matches for row in (*new.body.rows, *old.body.rows)]
        firsts = [own] * new.body.first_wins
        firsts += [((1 << len(boxes)) - 1) ^ own] * old.body.first_wins
        boxes.append(tuple(map(whole, types)))
        cells, told = set(), True
        for region, held in regions(cut(types, boxes), len(boxes), firsts):
            case = {name: side[0].first for name, side in zip(new.inputs, region, strict=True)}
            was, now = (_asked(partial(e.answer, new.name, case)) or {} for e in self.engines)
            moved = [n for n, name in enumerate(new.outputs) if was.get(name) != now.get(name)]
            if held & own:
                cells |= {(next(bits(held & own)), output) for output in moved}
            told = told and bool(held & own or not moved)
        if cells:
            self.marks.cells[new.name] = cells
        return told

    def _marks_on(self, old: Card, new: Card) -> bool:
        """Marks a card's blocks, and gives whether they are all that differs."""
        told = self._mark_prose(_prose_in(old), _prose_in(new))
        left: dict[object, list[Block]] = defaultdict(list)
        for block in filter(_is_whole, old.body):
            left[_sort(block)].append(block)
        for number, block in enumerate(new.body):
            if _is_whole(block):
                twins = left[_sort(block)]
                twin = next((each for each in twins if self._is_same(each, block)), None)
                if twin is None:
                    self.marks.blocks.setdefault(new.id, set()).add(number)
                if twins:
                    twins.remove(twin or twins[0])
        heads = [
            _look(card, "body", "colour", "has_own_colour", "wide", "classes")
            for card in (old, new)
        ]
        return told and not any(left.values()) and heads[0] == heads[1]

    def _is_same(self, old: Block, new: Block) -> bool:
        if isinstance(old, cards.Terms) and isinstance(new, cards.Terms):
            return old.terms.keys() <= new.terms.keys()
        if isinstance(old, cards.Rulings) and isinstance(new, cards.Rulings):
            return {each.name for each in old.rulings} <= {each.name for each in new.rulings}
        if isinstance(new, cards.RuleBlock):
            lines = new.rule.body.lines if isinstance(new.rule.body, Modifiers) else ()
            printed = [new.rule.name, *(line.table for line in lines)]
            return _look(old) == _look(new) and self.rules.isdisjoint(printed)
        was, now = (_asked(partial(_shown, *e)) for e in zip(self.engines, (old, new), strict=True))
        return _look(old) == _look(new) and was == now


def _printed(engine: Engine, prose: Prose, value: Expression) -> Value:
    return _asked(lambda: engine.spell.in_prose(engine.value(value, prose.given), value.type))


def _is_whole(block: Block) -> bool:
    """Whether it is marked as a whole. Prose is marked by the passage, and paper has no forms."""
    return not isinstance(block, cards.TextBlock | cards.FactStrip | cards.Calculator)


def _sort(block: Block) -> object:
    rule = block_rule(block)
    return type(block), rule and rule.name


def _shown(engine: Engine, block: Block) -> object:
    """What the engine works out for a block."""
    if isinstance(block, cards.Lookup):
        types = block.rule.inputs | block.rule.outputs
        named = _look([types[name] for name in (*block.axes, *block.given, *block.show)])
        return block.rows, named, [_cell(engine, block, case) for case in lookup_cases(block)]
    if isinstance(block, cards.WorkedExample):
        return engine.play(block.rule.name, block.example.given, block.example.rolls).trace
    if isinstance(block, cards.Question):
        return engine.answer(block.rule.name, block.given)
    return None


def _cell(engine: Engine, block: cards.Lookup, case: dict[str, Value]) -> object:
    if not isinstance(block, cards.OddsTable):
        return [engine.answer(block.rule.name, case)[name] for name in block.show]
    odds = engine.odds(block.rule.name, case)
    if block.chance:
        return sum(chance for found, chance in odds if engine.value(block.chance, case | found))
    return mean_of(odds, block.mean) if block.mean else [chances_of(odds, n) for n in block.show]


def _asked(question: Callable[[], Value]) -> Value:
    try:
        return question()
    except RuleError:
        return None


def _passages(prose: Prose) -> list[str]:
    def typed(slot: Value) -> str:
        mark = prose.marks[int(slot[1])]
        return str(mark.name if isinstance(mark, Note) else _look(mark))

    parts = (prose.markdown[start:end] for start, end in passages(prose.markdown, prose.phrase))
    return [" ".join(SLOT.sub(typed, part).split()) for part in parts]


def _prose_in(owner: Rule | Card) -> Iterator[Prose]:
    """All that a rule or card has of its own, under whichever key."""
    yield from (note.text for note in owner.notes.values())
    left: list[object] = [owner]
    while left:
        part = left.pop()
        if isinstance(part, Prose):
            yield part
        elif isinstance(part, tuple | list | dict):
            left += reversed([*part.values()] if isinstance(part, dict) else part)
        elif part is owner or not isinstance(part, Rule | Note | cards.Terms):
            left += reversed([getattr(part, name) for name in _fields(part)])


def _fields(part: object) -> list[str]:
    own = fields(part) if is_dataclass(part) and not isinstance(part, Expression) else ()
    return [field.name for field in own if field.name not in _APART]


def _head(rule: Rule) -> object:
    return rule.title, rule.ref, type(rule.body)


def _look(part: object, *without: str) -> object:
    """A part of the model as plain data, less its prose and the rules that it names."""
    if isinstance(part, Rule) and not without:
        return _look(part, "text", "notes")
    if isinstance(part, Note | Section):
        return part.name if isinstance(part, Note) else part.ref
    if isinstance(part, Expression):
        return repr(part)
    if isinstance(part, Prose):
        return None
    if names := _fields(part):
        own = (getattr(part, name) for name in names if name not in (*without, "rule", "notes"))
        return list(map(_look, own))
    if isinstance(part, dict):
        return [(key, _look(value)) for key, value in part.items()]
    return list(map(_look, part)) if isinstance(part, tuple | list) else part


def is_marked(game: GameModel, card: Card, marks: Marks) -> bool:
    """Whether any of these marks falls on a card of the unmarked variant."""
    texts = [prose for block in card.body for prose in cards.block_texts(block)]
    texts += [note.text for note in CardNotes(game, card).cited]
    tables = (rule.name for block in card.body for rule in printed_tables(game, block))
    in_titles = card.id in marks.cards or card.id in marks.blocks
    in_prose = any(prose.place in marks.prose for prose in texts)
    return in_titles or in_prose or not marks.cells.keys().isdisjoint(tables)
