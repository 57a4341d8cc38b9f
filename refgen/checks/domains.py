"""Reports the inputs and rolls for which a rule has no answer."""

from refgen.checks.boxes import a_few, box_text, case_text
from refgen.checks.examples import Refusal
from refgen.checks.trials import FailedCase, Trials
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.flows import NoArrow
from refgen.engine.rolls import rolls_option
from refgen.model.rules import Rule
from refgen.problems import Problems

# Ranges that name more inputs than this are harder to read than the one case.
_MOST_SIDES = 8


def check_domain(engine: Engine, rule: Rule, known: set[Refusal], problems: Problems) -> Tried:
    """Report each way of failing that is not yet `known`, and add it."""
    trials = Trials(engine, rule)
    found, tried = trials.failures()
    for kind, failed in found.items():
        if kind not in known:
            known.add(kind)
            message = _message(rule, trials.with_rolls(failed), trials.rolls)
            if isinstance(failed.error, NoArrow):
                problems.error(kind[0], "gap", message)
                continue
            # No type rules out an empty list, or 0 among all numbers, so there it may be meant.
            problems.report("error" if trials.closed else "warning", kind[0], "no-answer", message)
    return tried


def _message(rule: Rule, failed: FailedCase, rolls: bool) -> str:
    head = f"'{rule.name}' has no answer"
    if rolls:
        head += " on some rolls"
    if failed.case:
        head += f" for {_which_inputs(rule, failed)}"
    shown = {n: value for n, value in failed.case.items() if value != rule.inputs[n].default}
    given = [case_text(shown)] if shown else []
    if failed.rolls:
        given.append(rolls_option(failed.rolls))
    elif failed.seed is not None:
        given.append(f"--seed {failed.seed}")
    return f"{head}. With {' '.join(given)}: {failed.error}" if given else f"{head}. {failed.error}"


def _which_inputs(rule: Rule, failed: FailedCase) -> str:
    sides = [sum(not side.anything for side in box) for box in failed.boxes]
    if not sides or max(sides) > _MOST_SIDES:
        return "some inputs"
    return a_few(box_text(rule.inputs, box) for box in failed.boxes)
