"""What was changed in a list of modifiers, line by line, as a player would correct the card."""

from refgen.audit.changes import Change
from refgen.audit.words import was_now
from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.language.spelling import Speller
from refgen.model.rules import Modifier, Modifiers
from refgen.values.ranges import Match
from refgen.values.types import Type

_SIGNED = Type("number", signed=True)


def changed_lines(engines: tuple[Engine, Engine], name: str, spell: Speller) -> list[Change]:
    """Empty unless both versions are modifiers, and the printed lines tell all that was edited."""
    old, new = (engine.game.rules[name].body for engine in engines)
    if not (isinstance(old, Modifiers) and isinstance(new, Modifiers)):
        return []
    say, left, changes, added = spell.say, list(old.lines), [], set()
    for line in new.lines:
        alike = [each for each in left if _condition(each) == _condition(line)]
        words, amount = say("“{words}”", words=engines[1].words(line.text)), _amount(line, spell)
        if not alike:
            added.add(words)
            changes.append(Change(words, "", say("is new, and adds {amount}", amount=amount)))
            continue
        was = min(alike, key=lambda each: _amount(each, spell) != amount)
        left.remove(was)
        if _amount(was, spell) != amount:
            changes.append(Change(words, "", was_now(spell, _amount(was, spell), amount)))
    for line in left:
        words = say("“{words}”", words=engines[0].words(line.text))
        # The same words over another condition: only the cases can show what that changes.
        if words in added:
            return []
        changes.append(
            Change(words, "", say("was removed ({amount})", amount=_amount(line, spell)))
        )
    if old.limit != new.limit:
        how = was_now(spell, _limit(old, spell), _limit(new, spell))
        changes.append(Change("", say("the limit"), how))
    return changes


def _condition(line: Modifier) -> tuple[str, ...]:
    return repr(line.when), repr(line.per), line.table


def _amount(line: Modifier, spell: Speller) -> str:
    own = line.amount
    words = spell.say("its table") if isinstance(own, Expression) else spell.number(own, True)
    return spell.say("{amount} each", amount=words) if line.per else words


def _limit(body: Modifiers, spell: Speller) -> str:
    return spell.match(Match((body.limit,)), _SIGNED) if body.limit else spell.say("none")
