"""Everything that can be known to be wrong with a game before it is printed."""

from collections import Counter
from typing import NamedTuple

from refgen.checks.blocks import check_blocks, check_prose_values
from refgen.checks.domains import check_domain
from refgen.checks.examples import check_examples
from refgen.checks.flows import check_flow
from refgen.checks.links import check_links
from refgen.checks.references import check_legends, check_notes, check_sections
from refgen.checks.says import check_says
from refgen.checks.tables import check_table
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.cases.space import case_count
from refgen.model.rules import Flowchart, Table
from refgen.problems import Problems


class Checked(NamedTuple):
    counts: Counter[str]
    # By rule, in the game's order.
    tried: dict[str, Tried]


def check_game(engine: Engine, problems: Problems) -> Checked:
    """Report the game's faults, load warnings included, and count what was checked."""
    game, counts = engine.game, Counter[str]()
    problems.extend(game.warnings)
    refusals, broken = {}, set()
    tried = {name: Tried(0, case_count(rule.inputs)) for name, rule in game.rules.items()}
    for rule in game.rules.values():
        if isinstance(rule.body, Table):
            errors = problems.error_count
            counts["table"] += 1
            regions = check_table(rule, rule.body, problems)
            counts["table case"] += regions
            if regions:
                # Its regions cover even an open range, and there they are its cases.
                size = tried[rule.name].of or regions
                tried[rule.name] = Tried(size, size)
            broken |= {rule.name} if problems.error_count > errors else set()
        refusals[rule.name] = check_examples(engine, rule, problems)
        counts["example"] += len(rule.examples)
    # Called rules go first, so that a fault is told once, where it is.
    computed = (rule for rule in game.rules.values() if not isinstance(rule.body, Table))
    for reach in sorted((game.reach([rule.name]) for rule in computed), key=len):
        if not any(rule.name in broken for rule in reach):
            known = refusals[reach[0].name]
            known.update(*(refusals[rule.name] for rule in reach[1:]))
            tried[reach[0].name] = own = check_domain(engine, reach[0], known, problems)
            counts["trial run"] += own.cases + own.played
            if isinstance(body := reach[0].body, Flowchart):
                check_flow(game, reach[0], body, problems)
            check_says(engine, reach[0], problems)
    counts["sampled rule"] += sum(not each.whole for each in tried.values())
    counts["prose value"] += check_prose_values(engine, problems)
    counts["card answer"] += check_blocks(engine, problems)
    counts["section reference"] += check_sections(game, problems)
    counts["link"] += check_links(game, problems)
    check_notes(game, problems)
    check_legends(game, problems)
    return Checked(+counts, tried)
