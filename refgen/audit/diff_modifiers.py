"""What was changed in a list of modifiers, line by line, as a player would correct the card."""

from collections.abc import Iterator

from refgen.audit.changes import Change
from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.language.spelling import english
from refgen.model.rules import Modifier, Modifiers
from refgen.values.ranges import Match
from refgen.values.types import Type

_SIGNED = Type("number", signed=True)


def changed_lines(engines: tuple[Engine, Engine], name: str) -> list[Change]:
    """Empty unless both versions are modifiers, and the printed lines tell all that was edited."""
    old, new = (engine.game.rules[name].body for engine in engines)
    if not (isinstance(old, Modifiers) and isinstance(new, Modifiers)):
        return []
    changes = list(_lines(engines, old, new))
    added = {each.where for each in changes if each.how.startswith("is new")}
    # The same words over another condition: only the cases can show what that changes.
    if any(each.where in added for each in changes if each.how.startswith("was removed")):
        return []
    if old.limit != new.limit:
        changes.append(Change("", "the limit", f"was {_limit(old)}, now {_limit(new)}"))
    return changes


def _lines(engines: tuple[Engine, Engine], old: Modifiers, new: Modifiers) -> Iterator[Change]:
    left = list(old.lines)
    for line in new.lines:
        alike = [each for each in left if _condition(each) == _condition(line)]
        words = f"“{engines[1].words(line.text)}”"
        if not alike:
            yield Change(words, "", f"is new, and adds {_amount(line)}")
            continue
        was = min(alike, key=lambda each: _amount(each) != _amount(line))
        left.remove(was)
        if _amount(was) != _amount(line):
            yield Change(words, "", f"was {_amount(was)}, now {_amount(line)}")
    for line in left:
        yield Change(f"“{engines[0].words(line.text)}”", "", f"was removed ({_amount(line)})")


def _condition(line: Modifier) -> tuple[str, ...]:
    return repr(line.when), repr(line.per), line.table


def _amount(line: Modifier) -> str:
    amount = line.amount
    words = "its table" if isinstance(amount, Expression) else english.number(amount, signed=True)
    return f"{words} each" if line.per else words


def _limit(body: Modifiers) -> str:
    return english.match(Match((body.limit,)), _SIGNED) if body.limit else "none"
