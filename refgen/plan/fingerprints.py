"""Short hashes of the rule data behind a card, a sheet or a game.

They follow the loaded model, so comments, layout and the split into files do not change them.
What is hashed is a format, since printed codes outlive this program: compact JSON in which each
part names its kind and its keys, such as {"kind":"heading","title":"Fire"}. A key that is empty or
at its default is left out, so a new key changes no code until it is used. Never rename or reorder
the keys here, whatever becomes of the model.
"""

import json
import re
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, assert_never

from refgen.expressions.syntax import Expression, called
from refgen.loader.translations import Supplied
from refgen.model import cards, rules
from refgen.model.cards import Block, Card
from refgen.model.flows import FlowBox
from refgen.model.game import GameModel
from refgen.model.prose import SLOT, Icon, Mark, Note, Prose, Section, Term
from refgen.model.rules import Body, Example, Rule
from refgen.model.sheets import ColumnBand, Sheet
from refgen.model.steps import Line, Step, Throw
from refgen.model.themes import Theme
from refgen.output.hashes import digest, file_hash
from refgen.plan.notes import CardNotes
from refgen.values.hexes import Board
from refgen.values.ranges import Match, Span
from refgen.values.rich import as_typed
from refgen.values.types import Tag, Type

LENGTH = 7
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[‘’][^‘’]*[‘’]|[“”][^“”]*[“”]|#.*|\w+|\S""")

Data = dict[str, Any]


class Fingerprints:
    def __init__(self, game: GameModel) -> None:
        self._game = game
        self._rules: dict[tuple[str, bool], str] = {}
        self._cards: dict[Card, str] = {}
        names = game.palette, [*game.terms], [*game.pictures]
        self._words = digest(game.about.language, game.language, names)

    @cached_property
    def _as_written(self) -> "Fingerprints":
        """A translation has its source's codes, and marking a variant's changes alters none."""
        return Fingerprints(self._game.source) if self._game.source else self

    def _code(self, card: Card) -> str:
        game, source = self._game, self._game.source
        if source is None:
            return self._card(card)
        cut_by = (id for id, sheet in game.sheets.items() if sheet.cut_down.get(card.id) is card)
        own = next((source.sheets[id].cut_down[card.id] for id in cut_by), source.cards[card.id])
        return self._as_written._card(own)

    def card(self, card: Card) -> str:
        return self._code(card)[:LENGTH]

    def whole_card(self, card: Card) -> str:
        """A key for caches: it changes whenever what the card says may, fixed words included."""
        return self._card(card) + self._code(card) + self._words + card.classes

    def sheet(self, sheet: Sheet) -> str:
        if self._game.source:
            return self._as_written.sheet(self._game.source.sheets[sheet.id])
        printed = [self._card(sheet.as_printed(self._game.cards[id])) for id in sheet.card_ids]
        # Which title a card stands under is part of what the sheet says.
        bands = (entry for entry in sheet.entries if isinstance(entry, ColumnBand))
        titled = [[as_typed(c.title), c.cards] for band in bands for c in band.columns if c.title]
        return _hash([*printed, *titled])[:LENGTH]

    @cached_property
    def game(self) -> str:
        if self._as_written is not self:
            return self._as_written.game
        game, about = self._game, self._game.about
        data = _data(title=about.title, summary=about.summary, edition=about.edition)
        data |= _data(version=about.version, date=about.date, credit=about.credit)
        data |= _data(
            licence=about.licence,
            values={name: constant.value for name, constant in game.values.items()},
            rules=[self.rule(rule) for rule in game.rules.values()],
            cards=[
                _data(id=card.id, colour=card.colour, wide=card.wide, says=self._card(card))
                for card in game.cards.values()
            ],
            sheets=[_sheet(sheet) for sheet in game.sheets.values()],
            pages=[_data(id=p.id, title=p.title, text=p.prose) for p in game.pages.values()],
            terms=game.terms,
            rulings={name: ruling.text for name, ruling in game.rulings.items()},
            sections=game.sections,
            why={name: ruling.why for name, ruling in game.rulings.items() if ruling.why},
            cut_down={id: self.sheet(sheet) for id, sheet in game.sheets.items() if sheet.cut_down},
            theme=_theme(game.theme),
        )
        return _hash(data)[: 2 * LENGTH]

    def _card(self, card: Card) -> str:
        if card not in self._cards:
            notes = [note.text for note in CardNotes(self._game, card).cited]
            texts = [text for b in card.body for text in (*cards.block_texts(b), *self._told(b))]
            asked = [each for text in texts + notes for each in text.expressions]
            asked += [b.chance for b in card.body if isinstance(b, cards.OddsTable) and b.chance]
            titles = [(as_typed(title), ref) for title, ref in card.titles]
            body = [self._block(block) for block in card.body]
            data = _data(titles=titles, revision=card.revision, body=body, notes=notes)
            data |= _data(subtitle=card.subtitle)
            self._cards[card] = _hash(data | self._behind(asked))
        return self._cards[card]

    def _block(self, block: Block) -> Data:
        match block:
            case cards.TextBlock():
                return _data(kind="text", text=block.prose)
            case cards.Heading():
                return _data(kind="heading", title=block.title, ref=block.ref)
            case cards.FactStrip():
                return _data(kind="strip", facts=block.facts)
            case cards.RuleBlock():
                own = _data(title=block.title, ref=block.ref, group=block.group)
                own |= _data(given=block.given, show=block.show) | _shape(block.shape)
                own |= _data(chart=bool(block.chart))
                return _data(kind="rule", rule=self.rule(block.rule)) | own
            case cards.OddsTable():
                return self._lookup("odds", block) | _data(chance=block.chance, mean=block.mean)
            case cards.Lookup():
                return self._lookup("lookup", block)
            case cards.Calculator():
                own = _data(offer=block.offered, show=block.show, diagram=block.diagram)
                more = [(self.rule(rule), show) for rule, show in block.more]
                own |= _data(more=more, by_digit=block.by_digit)
                return self._question("calculator", block) | own | _data(optional=block.optional)
            case cards.Diagram():
                return self._question("diagram", block) | _data(path=block.path)
            case cards.MapKey():
                return _data(kind="key", rule=self.rule(block.rule))
            case cards.WorkedExample():
                own = _data(kind="example", rule=self.rule(block.rule), caption=block.caption)
                return own | _example(block.example)
            case cards.Terms():
                return _data(kind="terms", terms=block.terms)
            case cards.Rulings():
                return _data(kind="rulings", rulings=[(r, r.text) for r in block.rulings])
        assert_never(block)

    def _question(self, kind: str, block: cards.Question) -> Data:
        return _data(kind=kind, rule=self.rule(block.rule), title=block.title, given=block.given)

    def _lookup(self, kind: str, block: cards.Lookup) -> Data:
        rows = ",".join(block.rows)
        own = _data(rows=rows, columns=block.columns, offer=block.offered, show=block.show)
        own |= _data(caption=block.caption)
        return self._question(kind, block) | own | _shape(block.shape)

    def _told(self, block: Block) -> list[Prose]:
        """The lines, steps and clauses that a block may quote in giving its reasons."""
        if not isinstance(block, cards.WorkedExample | cards.Diagram | cards.Calculator):
            return []
        more = block.more if isinstance(block, cards.Calculator) else ()
        reach = self._game.reach([block.rule.name, *(rule.name for rule, _ in more)])
        return [text for rule in reach for text in rule.body.texts]

    def rule(self, rule: Rule, saying: bool = True) -> str:
        """At full length, with the values and rules that it uses, and that its steps say."""
        if (rule.name, saying) not in self._rules:
            said = [each for text in rule.body.said if saying for each in text.expressions]
            data = _data(name=rule.name, title=rule.title, ref=rule.ref, text=rule.text)
            data |= _data(inputs=rule.inputs, outputs=rule.outputs, body=_body(rule.body))
            # Words may call any rule, even this one, but they take only its answer.
            data |= self._behind(rule.expressions + said, rule.calls if saying else ())
            self._rules[rule.name, saying] = _hash(data)
        return self._rules[rule.name, saying]

    def _behind(self, expressions: list[Expression], saying: Collection[str] = ()) -> Data:
        """The values that these read, and the rules that they call."""
        values, known = self._game.values, self._game.rules
        names = sorted({name for each in expressions for name in each.reads if name in values})
        calls = sorted({called(call) for each in expressions for call in each.calls})
        return _data(
            values={name: (values[name].type, values[name].value) for name in names},
            calls=[self.rule(known[name], name in saying) for name in calls],
        )


@lru_cache(maxsize=2)
def fingerprints(game: GameModel) -> Fingerprints:
    return Fingerprints(game)


def _hash(data: object) -> str:
    return file_hash(_JSON.encode(data).encode())


def _data(**keys: object) -> Data:
    """Without the empty keys. Where 0 or `no` means something, it is passed in a list."""
    return {key: as_typed(value) for key, value in keys.items() if value}


def _unless(default: object, value: object) -> object:
    return None if value == default else value


def _authors(words: str) -> str:
    return words.source if isinstance(words, Supplied) else words


def _part(part: Any) -> object:
    """What JSON has no form of its own for."""
    match part:
        case Type():
            return _type(part)
        case Prose():
            pieces = SLOT.split(_authors(part.markdown))
            return [part.marks[int(p)] if index % 2 else p for index, p in enumerate(pieces) if p]
        case Fraction():
            return part.numerator if part.denominator == 1 else {"fraction": str(part)}
        case Board():
            return part.plain()
        case Tag():
            own = _data(draw=_unless("ground", part.draw), colour=_unless("#c9ced3", part.colour))
            return _data(label=part.label, pattern=part.pattern, symbol=part.symbol) | own
    return _mark(part)


_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_part)


def _mark(mark: Mark) -> Data:
    match mark:
        case Expression():
            tokens = [token for token in _TOKEN.findall(mark.source) if token[0] != "#"]
            # The inputs that a call passes on by `inputs_from` are not written in it.
            passes = sorted(str(given.arg) for call in mark.calls for given in call.keywords)
            return _data(expression=" ".join(tokens), passes=passes, types=mark.types)
        case Term():
            return _data(term=mark.name, shown=mark.shown)
        case Section():
            return _data(section=mark.ref)
        case Note():
            return _data(note=mark.name, ruling=mark.ruling)
        case Icon():
            return _data(icon=mark.file, name=mark.name)
    assert_never(mark)


@lru_cache(maxsize=256)
def _type(type: Type) -> Data:
    die = type.die
    return _data(
        kind=type.kind,
        range=_unless([None, None], [type.low, type.high]),
        choices=type.choices,
        numbers=type.numbers,
        die=die and _data(name=die.name, ways=[*die.ways.items()], percentile=die.percentile),
        fields=type.fields,
        item=type.item,
        hex_tags=type.hex_tags,
        side_tags=type.side_tags,
        label=type.label,
        unit=type.unit,
        default=_unless([None], [type.default]),
        signed=type.signed,
        suffix=type.suffix,
        group=type.group,
        labels=[(value, as_typed(label)) for value, label in type.labels.items()],
        common=type.common,
        also={code: as_typed(label) for code, label in type.also.items()},
        legend=type.legend,
        colours=[*type.colours.items()],
    )


def _shape(shape: cards.TableShape) -> Data:
    switches = _data(
        chances=_unless([None], [shape.chance]), apart=not shape.merge, span=shape.span
    )
    return switches | _data(sections=shape.sections, across=shape.across)


def _body(body: Body) -> Data:
    match body:
        case rules.Table():
            rows = [_row(row) for row in body.rows]
            data = _data(kind="table", rows=rows, first=body.first_wins, otherwise=body.otherwise)
            notes = {name: notes for name, notes in body.header_notes.items() if notes}
            data |= _data(notes=notes, across=body.grid_width, caption=body.caption)
            remarks = [[remark.after, remark.text] for remark in body.remarks]
            data |= _data(blank=body.blank, remarks=remarks, on_its_side=body.on_its_side)
            written = [[_row(row) for row in line] for line in body.cell_lines]
            return data | _data(refuses=body.refuses, cells=body.cells, lines=written)
        case rules.Modifiers():
            lines = [
                _data(add=[line.amount], table=line.table, when=line.when, per=line.per)
                | _data(text=line.text, group=line.group, ref=line.ref)
                for line in body.lines
            ]
            return _data(kind="modifiers", lines=lines, limit=body.limit and _span(body.limit))
        case rules.Procedure():
            return _data(kind="steps", steps=[_step(step) for step in body.steps])
        case rules.Flowchart():
            boxes = [_box(box) for box in body.boxes.values()]
            return _data(kind="flow", boxes=boxes, names_its_end=body.names_its_end)
        case rules.Move():
            clauses = [
                _data(kind=c.effect, name=c.name, test=c.test, when=c.when, off=c.off)
                | _data(shortest=c.shortest, once=c.once, text=c.text, label=c.label)
                | _data(group=c.group, ref=c.ref, depth=c.depth)
                for c in body.clauses
            ]
            data = _data(kind="move", board=body.board, start=body.start, toward=body.toward)
            return data | _data(goal=_authors(body.goal_label), let=body.lets, clauses=clauses)
    assert_never(body)


def _row(row: rules.Row) -> Data:
    cells, notes = [_cell(cell) for cell in row.matches], row.notes if any(row.notes) else ()
    return _data(inputs=cells, outputs=row.outputs, notes=notes, ref=row.ref)


@lru_cache(maxsize=1024)
def _cell(match: Match) -> object:
    return "any" if match.anything else [[_span(span) for span in match.spans], match.words]


def _span(span: Span) -> str:
    """Such as 1..3, 4.. or 0<..1/2."""
    low, high = ("" if end is None else end for end in (span.low, span.high))
    return f"{low}{'<' if span.low_open else ''}..{'<' if span.high_open else ''}{high}"


def _step(step: Step) -> Data:
    data = _data(kind=step.action, text=step.text, say=step.say, ref=step.ref, names=step.names)
    data |= _data(lines=[*map(_line, step.lines)], subject=step.subject, guard=step.guard)
    return data | _data(then=[*map(_step, step.steps)], otherwise=[*map(_step, step.otherwise)])


def _box(box: FlowBox) -> Data:
    arrows = [
        _data(to=each.to, answers=each.answers and _cell(each.answers)) for each in box.arrows
    ]
    data = _data(name=box.name, text=box.text, ref=box.ref, steps=[*map(_step, box.steps)])
    data |= _data(subject=box.subject, condition=box.is_condition, type=box.answer_type)
    return data | _data(arrows=arrows)


def _line(line: Line) -> Data:
    if isinstance(throw := line.value, Throw):
        return _data(name=line.name, throw=throw.kind, die=throw.die, numbers=throw.numbers)
    return _data(name=line.name, value=line.value)


def _example(example: Example) -> Data:
    odds = {name: [*chances.items()] for name, chances in example.odds.items()}
    data = _data(title=example.title, given=example.given, rolls=example.rolls)
    return data | _data(expect=example.expect, odds=odds, mean=example.mean)


def _entry(entry: str | ColumnBand) -> object:
    if isinstance(entry, str):
        return entry
    return [_data(title=each.title, width=each.width, cards=each.cards) for each in entry.columns]


def _sheet(sheet: Sheet) -> Data:
    deck = sheet.deck
    return _data(
        id=sheet.id,
        title=_authors(sheet.title),
        cards=[_entry(entry) for entry in sheet.entries],
        columns=_unless(2, sheet.columns),
        pages=sheet.pages,
        landscape=sheet.landscape,
        type_size=_unless(9, sheet.type_size),
        min_type_size=_unless(8, sheet.min_type_size),
        large_print=sheet.large_print,
        deck=deck and [float(deck.width), float(deck.height)],
        backs=deck and deck.backs,
        back_offset=deck and _unless((0, 0), deck.back_offset),
        bleed=deck and deck.bleed,
        fold=deck and deck.fold,
        papers=_unless(Sheet.papers, sheet.papers),
        colour_only=not sheet.mono,
        theme=_theme(sheet.theme),
    )


def _theme(theme: Theme) -> Data:
    data = _data(style=_unless("cards", theme.style), colour=theme.colour, logo=theme.logo)
    return data | _data(background=theme.background, capitals=theme.capitals)
