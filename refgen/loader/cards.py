"""Reads cards and their blocks, and makes the default cards of a game that has none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from refgen import limits
from refgen.expressions.checker import Scope
from refgen.expressions.kinds import kind_of
from refgen.expressions.syntax import parse
from refgen.loader import scalars
from refgen.loader.calculators import read_calculator, read_offers
from refgen.loader.colours import default_colour, read_colour
from refgen.loader.conditions import read_condition
from refgen.loader.context import only_one, refuse_strays
from refgen.loader.examples import field_type, read_values
from refgen.loader.prose import ProseReader
from refgen.loader.rules import roll_lines
from refgen.loader.shapes import BESIDE, read_shape, shaped, shown
from refgen.loader.step_charts import steps_as_chart
from refgen.model import cards
from refgen.model.cards import Block, Card
from refgen.model.prose import Note, Prose
from refgen.model.rules import Example, Flowchart, Move, Rule
from refgen.problems import AlreadyReported, Fault, did_you_mean, listed
from refgen.source.layout import BLOCK, FLAG
from refgen.source.nodes import Mapping, Node, Text
from refgen.values.rich import as_typed, original
from refgen.values.runtime import Value
from refgen.values.types import HEX, Type

_KINDS = tuple(key for key in BLOCK.keys if key not in ("ref", *BESIDE))
_RESERVED = re.compile(r"index|new_page|con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def check_id(id: Text, what: str) -> None:
    """An id becomes a file name and part of an address."""
    if len(id) > limits.NAME_LENGTH:
        raise Fault(id.place, "limit", f"An id has at most {limits.NAME_LENGTH} characters.")
    # Scripts such as Devanagari join marks to their letters.
    if not re.fullmatch(r"[^\W_][\w-]*", id) and not (id[:1].isalpha() and id.isidentifier()):
        message = f"'{id}' cannot be the id of a {what}: use letters, digits, - and _."
        raise Fault(id.place, "name", message)
    if _RESERVED.fullmatch(id):
        raise Fault(id.place, "name", f"'{id}' is reserved, so it cannot be the id of a {what}.")


def default_card_id(rule: str) -> str:
    return f"{rule}-card" if _RESERVED.fullmatch(rule) else str(rule)


def default_cards(rules: dict[str, Rule]) -> dict[str, Card]:
    made = {}
    for index, rule in enumerate(rules.values()):
        body: list[Block] = [cards.RuleBlock(rule, "", "")]
        offered = {name: type.common or type.domain or () for name, type in rule.inputs.items()}
        # A chart comes with its own way to answer it.
        is_asked = (offered or roll_lines(rule)) and not isinstance(rule.body, Flowchart)
        if is_asked and all(offered.values()):
            show = tuple(rule.outputs)
            body.append(cards.Calculator(rule, "", {}, rule.place, offered, show, optional=True))
        id = default_card_id(rule.name)
        titles = ((rule.title, rule.ref),)
        made[id] = Card(id, titles, default_colour(index), "", False, {}, tuple(body), rule.place)
    return made


class CardReader:
    def __init__(self, rules: dict[str, Rule], terms: dict[str, Prose], prose: ProseReader) -> None:
        self.rules, self.terms, self.prose = rules, terms, prose
        self.names, self.problems = prose.names, prose.problems

    def read(self) -> dict[str, Card]:
        found = {}
        for index, (id, node) in enumerate(self.names.written["cards"].items()):
            with self.problems:
                check_id(id, "card")
                if node is not None and "body" in node:
                    found[str(id)] = self._card(id, node, index)
        return found

    def _card(self, id: Text, node: Mapping, index: int) -> Card:
        names = [self.names.line(title) for title in scalars.one_or_more(node, "title") if title]
        names = names or [self.names.titled(id, id.place)]
        refs = [str(ref.lstrip("§ ")) for ref in scalars.one_or_more(node, "ref")]
        if len(refs) > len(names):
            self.problems.error(node["ref"].place, "shape", "A card has one ref for each title.")
        titles = tuple(zip(names, refs + [""] * len(names), strict=False))
        colour, wide = default_colour(index), False
        with self.problems:
            if "colour" in node:
                colour = read_colour(node["colour"], self.names.types.palette)
            wide = scalars.flag(node, "wide")

        written = scalars.one_or_more(node, "body")
        own_notes = self.prose.notes(node.get("notes", {}))
        notes: dict[str, Note] = {}
        for name in reversed([name for block in written for name in _rules_named(block)]):
            notes |= self.rules[name].notes if name in self.rules else {}
        body: list[Block] = []
        bands = list(titles)
        for block_node in written:
            with self.problems:
                block = self._block(block_node, notes | own_notes)
                if isinstance(block, cards.Heading):
                    bands = [(block.title, block.ref)]
                elif isinstance(block, cards.RuleBlock):
                    block = _under(block, bands)
                    bands = [] if block.title else bands
                elif isinstance(block, cards.Lookup):
                    if block.title.casefold() in (title.casefold() for title, _ in bands):
                        block = replace(block, title="")
                    bands = [] if block.title else bands
                body.append(block)
        revision = scalars.words(node, "revision")
        card = Card(str(id), titles, colour, revision, wide, own_notes, tuple(body), id.place)
        card = replace(card, has_own_colour="colour" in node)
        return replace(card, subtitle=self.names.title(node, "subtitle"), classes=_classes(node))

    def _block(self, node: Node, notes: dict[str, Note]) -> Block:
        if isinstance(node, Text):
            return cards.TextBlock(self.prose.read(node, notes))
        kind = only_one(node, _KINDS, "A block")
        if node.damaged or (kind and getattr(node[kind], "damaged", False)):
            raise AlreadyReported
        if kind is None:
            kinds = listed(_KINDS, "or", most=len(_KINDS))
            raise Fault(node.place, "missing-key", f"A block needs one of {kinds}.")
        refuse_strays(node, kind, {"ref": ("heading",), **BESIDE})
        inner = node[kind]
        if kind == "text":
            return cards.TextBlock(self.prose.read(inner, notes))
        if kind == "heading":
            return cards.Heading(self.names.title(node, "heading"), scalars.ref(node))
        if kind == "strip":
            if not inner or not all(inner):
                raise Fault(inner.place, "missing-key", "A strip is a list of short facts.")
            return cards.FactStrip(tuple(self.prose.phrase(fact, notes) for fact in inner))
        if kind == "terms":
            return cards.Terms({n: self.terms[n] for n in self._chosen(node, kind, self.terms)})
        if kind == "rulings":
            rulings = self.prose.rulings
            return cards.Rulings(tuple(rulings[n] for n in self._chosen(node, kind, rulings)))
        if kind == "calculator":
            rules = list(map(self._rule, scalars.one_or_more(inner, "rule")))
            return read_calculator(rules, inner, self.names)
        rule = self._rule(inner if kind in ("rule", "key") else inner["rule"])
        if kind == "key":
            if not isinstance(rule.body, Move):
                raise Fault(inner.place, "value", f"'{rule.name}' is not a move, so it has no key.")
            return cards.MapKey(rule)
        if kind == "rule":
            return shaped(cards.RuleBlock(rule, rule.title, rule.ref), node, self.names)
        if kind == "flowchart":
            chart = steps_as_chart(rule, inner["rule"].place)
            return cards.RuleBlock(rule, rule.title, rule.ref, steps_chart=chart)
        if kind == "clauses":
            return _clauses(rule, inner["group"])
        if kind == "example":
            example = self._example(rule, inner.get("title"), inner)
            return cards.WorkedExample(
                rule, example, self._caption(inner, notes, rule, example.given)
            )
        given = read_values(inner.get("given"), rule.inputs, "input", self.names)
        if kind == "diagram":
            return self._diagram(rule, inner, given)
        assert kind in ("lookup", "odds"), f"nothing reads the block '{kind}'"
        table = self._computed_table(kind, rule, inner, given, node)
        return replace(table, caption=self._caption(inner, notes, rule, table.given))

    def _caption(
        self, node: Mapping, notes: dict[str, Note], rule: Rule, given: dict[str, Value]
    ) -> Prose | None:
        text = node.get("caption")
        return self.prose.caption(text, notes, given, rule.inputs) if text else None

    def _chosen(self, node: Mapping, kind: str, known: dict[str, Value]) -> list[str]:
        if node[kind] == "all":
            return sorted(known, key=self.prose.language.order) if kind == "terms" else list(known)
        own = {original(name): name for name in known}
        for name in scalars.one_or_more(node, kind):
            if name not in own:
                raise scalars.unknown(name, f"'{{}}' is not among the {kind}.", own)
        return [own[name] for name in scalars.one_or_more(node, kind)]

    def _rule(self, name: Text) -> Rule:
        if name in self.rules:
            return self.rules[name]
        if name in self.names.written["rules"]:
            raise AlreadyReported
        raise scalars.unknown(name, "There is no rule '{}'.", self.names.written["rules"])

    def _example(self, rule: Rule, title: Text | None, node: Mapping) -> Example:
        usable = [example for example in rule.examples if not example.fails]
        for example in usable:
            if title is None or as_typed(original(example.title)) == " ".join(title.split()):
                return example
        if len(rule.examples) < len(self.names.written["rules"][rule.name].get("examples", ())):
            raise AlreadyReported
        advice = did_you_mean(title or "", (example.title for example in usable))
        called = f" called '{title}'" if title else ""
        message = f"'{rule.name}' has no example to show{called}.{advice}"
        raise Fault((title or node).place, "unknown-name", message)

    def _diagram(self, rule: Rule, node: Mapping, given: dict[str, Value]) -> Block:
        if "example" in node:
            given = self._example(rule, node["example"], node).given | given
        path = scalars.setting(node, "path", Type("list", item=HEX), ())
        fixed = _fixed(rule, node, given, [], dice=True)
        return cards.Diagram(rule, self.names.title(node), fixed, node.place, path)

    def _computed_table(
        self, kind: str, rule: Rule, node: Mapping, given: dict[str, Value], block: Mapping
    ) -> cards.Lookup:
        axes = [*scalars.one_or_more(node, "rows"), *scalars.one_or_more(node, "columns")]
        for name in axes:
            field_type(name, rule.inputs, "input")
            if name in given or axes.count(name) > 1:
                raise Fault(name.place, "duplicate", f"'{name}' is used twice in this block.")
        offered = read_offers(rule.inputs, node, axes, self.names)
        rows, columns = tuple(map(str, scalars.one_or_more(node, "rows"))), node.get("columns", "")
        if kind == "lookup" and not rows:
            raise Fault(node["rows"].place, "missing-key", "A lookup needs an input for its rows.")
        if prod(map(len, offered.values())) > limits.LOOKUP_CELLS:
            message = (
                f"This table has over {limits.LOOKUP_CELLS:,} cells, the limit. "
                f"Narrow {listed(axes, 'or')} with 'common'."
            )
            raise Fault(node.place, "limit", message)
        fixed = _fixed(rule, node, given, axes, dice=kind == "lookup")
        title = self.names.title(node, default=rule.title)
        # In an odds table `chance` is also the condition whose chance is shown.
        if kind == "odds" and node.get("chance", "no").lower() not in FLAG.words:
            keys = [item for item in node.items() if item[0] != "chance"]
        else:
            keys, node = [*node.items()], Mapping(node.place, node.items())
            node.pop("chance", None)
        shape = read_shape(Mapping(node.place, [*keys, *block.items()]), rule, rows)
        show = shown(rule, node) or tuple(rule.outputs)
        parts = (rule, title, fixed, node.place, rows, str(columns), offered, show, shape)
        if kind == "lookup":
            return cards.Lookup(*parts, stated=tuple(given))
        only_one(node, ("show", "chance", "mean"), "An odds table")
        chance = parse(node["chance"]) if "chance" in node else None
        errors, condition = self.problems.error_count, None
        if chance:
            seen = {name: rule.inputs[name] for name in (*fixed, *axes)} | rule.outputs
            variables = {name: kind_of(type) for name, type in seen.items()}
            with self.names.defining("(cards)"):
                Scope(self.names, self.problems, variables).condition(chance)
                condition = read_condition(chance.tree, rule.inputs | rule.outputs, self.names)
        if "mean" in node:
            type = field_type(node["mean"], rule.outputs, "output")
            if not (type.numeric or type.numbers or type.kind == "yes/no"):
                raise Fault(node["mean"].place, "value", f"'{node['mean']}' is not a number.")
        table = cards.OddsTable(
            *parts, chance, str(node.get("mean", "")), condition, stated=tuple(given)
        )
        sound = self.problems.error_count == errors
        if chance and sound and not {"title", "caption"} & node.keys() and not condition:
            message = "This condition cannot be put into words. Say it in the table's 'title'."
            self.problems.warn(chance.source.place, "untitled", message)
        return table


def _classes(node: Mapping) -> str:
    for text in scalars.one_or_more(node, "class"):
        if not all(re.fullmatch(r"[^\W\d][\w-]*", name) for name in text.split()):
            message = (
                f"'{text}' cannot be a class. Start with a letter; use letters, digits, - and _."
            )
            raise Fault(text.place, "name", message)
    return " ".join(" ".join(scalars.one_or_more(node, "class")).split())


def _rules_named(block: Node) -> list[Text]:
    """The rules that a block is about, so that the card's prose can cite their notes."""
    parts = [block, *block.values()] if isinstance(block, Mapping) else []
    return [n for p in parts if isinstance(p, Mapping) for n in scalars.one_or_more(p, "rule")]


def _under(block: cards.RuleBlock, bands: list[tuple[str, str]]) -> cards.RuleBlock:
    """A rule does not repeat the band that it stands under."""
    for title, ref in bands:
        if title.casefold() == block.title.casefold() and block.ref in ("", ref):
            return replace(block, title="", ref="")
    return block


def _clauses(rule: Rule, group: Text) -> cards.RuleBlock:
    groups = [c.group for c in rule.body.clauses] if isinstance(rule.body, Move) else []
    if group not in groups or not group:
        raise scalars.unknown(group, f"'{rule.name}' has no clauses in the group '{{}}'.", groups)
    return cards.RuleBlock(rule, "", "", str(group))


def _fixed(
    rule: Rule, node: Mapping, given: dict[str, Value], axes: Sequence[str], dice: bool
) -> dict[str, Value]:
    """Every input that a block holds fixed, defaults included. With `dice`, nothing may roll."""
    fixed = {
        name: given.get(name, type.default)
        for name, type in rule.inputs.items()
        if name not in axes and (dice or name in given or name not in rule.dice)
    }
    for name in rule.body.asked:
        if name in fixed and fixed[name] is None:
            del fixed[name]
    if missing := [name for name, value in fixed.items() if value is None]:
        raise Fault(node.place, "missing-key", f"This block needs {listed(missing)} in 'given'.")
    if dice and roll_lines(rule):
        message = f"'{rule.name}' rolls dice, so it has no one answer. Use an 'odds' block."
        raise Fault(node.place, "chance", message)
    return fixed
