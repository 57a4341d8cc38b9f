"""The steps of a procedure and the clauses of a move, as lists."""

from refgen.model.cards import RuleBlock
from refgen.model.rules import Procedure, Rule
from refgen.plan.steps import printed_clauses, printed_steps
from refgen.present.printed import Item, ItemList, Part, Sentence
from refgen.present.prose import Writer, with_ref


def step_parts(body: Procedure, writer: Writer) -> list[Part]:
    items, game = [], writer.engine.game
    for step in printed_steps(body.steps, game.language):
        words = writer.phrase(step.text)
        if step.opens_else:
            words = tuple(game.language.weave("Otherwise: {what}", what=words))
        items.append(Item(step.number, with_ref(words, step.ref), step.depth))
    return [ItemList("steps", tuple(items))] if items else []


def clause_parts(block: RuleBlock, writer: Writer) -> list[Part]:
    top = min((clause.depth for clause in block.clauses), default=0)
    items = tuple(
        Item(rank, with_ref(writer.phrase(clause.text), clause.ref), clause.depth - top)
        for rank, clause in printed_clauses(block)
    )
    return [ItemList("clauses", items)] if items else []


def summary(rule: Rule, writer: Writer) -> Sentence:
    """Stands in for a formula or procedure that has no text."""
    language = writer.engine.language
    inputs, outputs = (
        language.listed(type.label_for(name) for name, type in fields.items())
        for fields in (rule.inputs, rule.outputs)
    )
    if inputs:
        words = language.say("Gives {outputs} from {inputs}.", outputs=outputs, inputs=inputs)
    else:
        words = language.say("Gives {outputs}.", outputs=outputs)
    return Sentence("remark", words)
