"""Everything that can be known to be wrong with a game before it is printed."""

from collections import Counter

from refgen.checks.blocks import check_blocks, check_prose_values
from refgen.checks.domains import check_domain
from refgen.checks.examples import check_examples
from refgen.checks.links import check_links
from refgen.checks.references import check_legends, check_notes, check_sections
from refgen.checks.tables import check_table
from refgen.engine import Engine
from refgen.model.rules import Table
from refgen.problems import Problems


def check_game(engine: Engine, problems: Problems) -> Counter[str]:
    """Report the game's faults, load warnings included, and count what was checked."""
    game, counts = engine.game, Counter[str]()
    problems.extend(game.warnings)
    refusals, broken = {}, set()
    for rule in game.rules.values():
        if isinstance(rule.body, Table):
            errors = problems.error_count
            counts["table"] += 1
            counts["table case"] += check_table(rule, rule.body, problems)
            broken |= {rule.name} if problems.error_count > errors else set()
        refusals[rule.name] = check_examples(engine, rule, problems)
        counts["example"] += len(rule.examples)
    # Called rules go first, so that a fault is told once, where it is.
    computed = (rule for rule in game.rules.values() if not isinstance(rule.body, Table))
    for reach in sorted((game.reach([rule.name]) for rule in computed), key=len):
        if not any(rule.name in broken for rule in reach):
            known = refusals[reach[0].name]
            known.update(*(refusals[rule.name] for rule in reach[1:]))
            counts["trial run"] += check_domain(engine, reach[0], known, problems)
    counts["prose value"] += check_prose_values(engine, problems)
    counts["card answer"] += check_blocks(engine, problems)
    counts["section reference"] += check_sections(game, problems)
    counts["link"] += check_links(game, problems)
    check_notes(game, problems)
    check_legends(game, problems)
    return +counts
