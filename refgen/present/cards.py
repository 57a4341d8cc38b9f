"""Turns a card's blocks into the sections that are printed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from refgen.engine import Engine
from refgen.language.spelling import ref_words
from refgen.model import cards, rules
from refgen.model.cards import Block, Card
from refgen.model.family import CHANGED
from refgen.model.prose import Note
from refgen.model.sheets import Sheet
from refgen.output.hashes import digest
from refgen.plan.fingerprints import fingerprints
from refgen.plan.keys import keyed_moves
from refgen.plan.notes import CardNotes
from refgen.plan.tables import printed_rule
from refgen.present import printed
from refgen.present.cells import Cells
from refgen.present.examples import example_parts
from refgen.present.frames import Frames
from refgen.present.lookups import lookup_parts
from refgen.present.modifiers import modifier_parts
from refgen.present.printed import Item, ItemList, Part, PrintedBlock, PrintedCard
from refgen.present.prose import Writer
from refgen.present.steps import clause_parts, step_parts, summary
from refgen.present.tables import table_parts
from refgen.problems import Problems, RuleError, place_of
from refgen.values.rich import Element


def present_card(
    engine: Engine,
    card: Card,
    problems: Problems,
    sheet: Sheet | None = None,
    calculators: bool = True,
) -> PrintedCard:
    """The card as it stands alone, or on `sheet`. Paper wants it without `calculators`."""
    say = engine.language.say
    fingerprint = _fingerprint(engine, card, sheet, is_picture=not calculators)
    card = sheet.as_printed(card) if sheet else card
    presenter = _Presenter(engine, card, sheet, problems, has_forms=calculators)
    presented = {}
    # Calculators are made last, since they point into the tables.
    for index, block in sorted(enumerate(card.body), key=lambda e: type(e[1]) is cards.Calculator):
        try:
            if calculators or not isinstance(block, cards.Calculator):
                presented[index] = presenter.section(index, block)
        except RuleError as error:
            place = getattr(block, "place", None) or place_of(error, card.place)
            problems.error(place, "block", f"The card '{card.id}' cannot be printed. {error}")
    sections = [presented[index] for index in sorted(presented)]
    if card.is_only_calculators and not calculators and not sheet:
        # Whoever gathers the cards' pictures finds one for each, and it should not be blank.
        remark = printed.Sentence("remark", say("This card is a calculator. Use it on the site."))
        sections.append(PrintedBlock("text", "", "", (remark,)))
    sections.append(PrintedBlock("foot", "", "", presenter.notes("rulings", presenter.marks.foot)))
    return PrintedCard(
        card.id,
        tuple((title, ref_words(ref)) for title, ref in card.titles),
        presenter.colour,
        # Translators: Short for "revision", in a card's title band.
        card.revision and say("rev. {revision}", revision=card.revision),
        card.wide,
        tuple(section for section in sections if section.parts or section.title),
        fingerprint,
        card.subtitle,
        card.classes,
    )


def _fingerprint(engine: Engine, card: Card, sheet: Sheet | None, is_picture: bool) -> str:
    """A side has one for all its cards. A deck names the game under each card."""
    if sheet and not sheet.deck:
        return ""
    # Translators: The code at the foot of a card, which changes when its rules do.
    own = engine.language.say(
        "Data {fingerprint}", fingerprint=fingerprints(engine.game).card(card)
    )
    return f"{engine.game.about.title} · {own}" if is_picture and not sheet else own


class _Presenter:
    def __init__(
        self, engine: Engine, card: Card, sheet: Sheet | None, problems: Problems, has_forms: bool
    ) -> None:
        self.sheet, marks = sheet, CardNotes(engine.game, card, sheet)
        self.engine, self.card, self.marks, self.problems = engine, card, marks, problems
        self.writer = Writer(engine, lambda note: Element("mark", marks.mark(note), self._id(note)))
        self.cells = Cells(self.writer)
        self._anchored: set[Note] = set()
        self.has_forms = has_forms
        forms = (block for block in card.body if has_forms and isinstance(block, cards.Calculator))
        self._asked = engine.game.reach(rule.name for form in forms for rule, _ in form.asked)
        self._frames = Frames()
        self.colour = sheet.colour_of(card) if sheet else card.colour

    def _id(self, note: Note) -> str:
        if note.ruling or note.name == CHANGED:
            return f"{self.marks.listed_on.get(note, self.card.id)}.r{note.ruling}"
        return f"{self.card.id}.n{self.marks.cited.index(note) + 1}"

    def notes(self, style: str, notes: Iterable[Note]) -> tuple[Part, ...]:
        items = []
        for note in notes:
            anchor = "" if note in self._anchored else self._id(note)
            items.append(Item(self.marks.mark(note), self.writer.phrase(note.text), anchor=anchor))
            self._anchored.add(note)
        return (ItemList(style, tuple(items)),) if items else ()

    def section(self, index: int, block: Block) -> PrintedBlock:
        section = self._section(index, block)
        under = (*self.cells.legend(), *self.notes("notes", self.marks.under[index]))
        return replace(section, ref=ref_words(section.ref), parts=section.parts + under)

    def _section(self, index: int, block: Block) -> PrintedBlock:
        match block:
            case cards.TextBlock():
                return PrintedBlock("text", "", "", tuple(self.writer.blocks(block.prose)))
            case cards.Heading():
                return PrintedBlock("heading", block.title, block.ref, ())
            case cards.FactStrip():
                facts = tuple(Item("", self.writer.phrase(fact)) for fact in block.facts)
                return PrintedBlock("strip", "", "", (ItemList("strip", facts),))
            case cards.RuleBlock():
                return PrintedBlock("rule", block.title, block.ref, tuple(self._rule(index, block)))
            case cards.Lookup():
                kind = "odds" if isinstance(block, cards.OddsTable) else "lookup"
                return PrintedBlock(kind, block.title, "", tuple(lookup_parts(block, self.cells)))
            case cards.WorkedExample():
                own, say = block.example.title, self.engine.language.say
                title = say("Example: {title}", title=own) if own else say("Example")
                return PrintedBlock("example", title, "", tuple(example_parts(block, self.cells)))
            case cards.Terms():
                terms = (Item(name, self.writer.phrase(text)) for name, text in block.terms.items())
                return PrintedBlock("terms", "", "", (ItemList("terms", tuple(terms)),))
            case cards.Rulings():
                return PrintedBlock("rulings", "", "", self.notes("rulings", block.rulings))
            case cards.Diagram():
                from refgen.present.diagrams import present_diagram

                keyed = keyed_moves(self.engine.game, self.card, self.sheet)
                drawn = present_diagram(self.engine, block.rule, block.given, block.path, keyed)
                return PrintedBlock("diagram", block.title, "", (printed.Figure(drawn),))
            case cards.MapKey():
                from refgen.present.diagrams import present_key

                return PrintedBlock(
                    "key", "", "", (printed.Figure(present_key(self.engine, block.rule)),)
                )
            case cards.Calculator():
                from refgen.present.calculators import present_calculator

                key = f"c{digest(self.card.id, index)[:8]}"
                form = present_calculator(
                    self.engine, block, key, self.problems, self._frames.around
                )
                return PrintedBlock("calculator", "", "", (printed.Form(form),) if form else ())
        assert_never(block)

    def _rule(self, index: int, block: cards.RuleBlock) -> list[Part]:
        rule, body = block.rule, block.rule.body
        text: list[Part] = [] if block.group else [*self.writer.blocks(rule.text)]
        match body:
            case rules.Table():
                given = self.cells.given(block.given, rule.inputs)
                parts = table_parts(printed_rule(block), self.cells, block.shape)
                return text + given + [self._anchored_part(index, block, part) for part in parts]
            case rules.Modifiers():
                return (
                    text
                    + self.cells.given(block.given, rule.inputs)
                    + modifier_parts(body, self.cells)
                )
            case rules.Move():
                return text + clause_parts(block, self.writer)
            case rules.Procedure() if not block.chart:
                return text + step_parts(body, self.writer) or [summary(rule, self.writer)]
            case rules.Procedure() | rules.Flowchart():
                return [*text, self._chart(index, block)]
        assert_never(body)

    def _anchored_part(self, index: int, block: cards.RuleBlock, part: Part) -> Part:
        if isinstance(part, printed.CellTable) and block.rule in self._asked:
            return self._frames.anchored(index, block, part)
        return part

    def _chart(self, index: int, block: cards.RuleBlock) -> Part:
        from refgen.present.charts import present_chart

        assert block.chart
        style = (self.sheet or self.engine.game).theme.style
        id = f"w{digest(self.card.id, index)[:8]}" if self.has_forms else ""
        return printed.Chart(present_chart(block.chart, self.cells, self.colour, style, id))
