"""A worked example: the case, the engine's own walk through it, and how it came out."""

from refgen.engine.outcomes import chances_of, mean_of
from refgen.model.cards import WorkedExample
from refgen.present.cells import Cells
from refgen.present.printed import Item, ItemList, Part
from refgen.present.prose import led, with_ref


def example_parts(block: WorkedExample, cells: Cells) -> list[Part]:
    rule, example, engine = block.rule, block.example, cells.writer.engine
    spell = engine.spell
    play = engine.play(rule.name, example.given, example.rolls or None, example.seed)
    parts = cells.caption(block.caption) or cells.given(example.given, rule.inputs)
    entries = [entry for entry in play.trace if not entry.detail]
    if entries:
        top = min(entry.depth for entry in entries)
        # A section number is given where the walk comes to it, not on each of its lines.
        walk, last = [], ""
        for _, text, ref, depth, _ in entries:
            walk.append(Item("", with_ref(text, "" if ref == last else ref), depth - top))
            last = ref
        parts.append(ItemList("walk", tuple(walk)))
    parts.append(led("result", spell.say("Outcome:"), cells.facts(play.outputs, rule.outputs)))
    for name in example.odds:
        type = rule.outputs[name]
        chances = chances_of(engine.odds(rule.name, example.given), name)
        values = sorted(chances, key=type.order)
        cells.owe(type, chances)
        words = (f"{spell.value(v, type)} ({spell.percent(chances[v])})" for v in values)
        lead = spell.say("{label} could have been:", label=type.full_label(name))
        parts.append(led("result", lead, "; ".join(words)))
    for name in example.mean:
        lead = spell.say("{label}, on average:", label=rule.outputs[name].full_label(name))
        mean = mean_of(engine.odds(rule.name, example.given), name)
        parts.append(led("result", lead, spell.mean(mean)))
    return parts + cells.stops(rule.name, [example.given] if example.odds or example.mean else [])
