"""What changed in the answers of a game between two versions."""

import ast
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from refgen.audit.changes import Change, GameChanges, RuleChanges, Status
from refgen.audit.diff_modifiers import changed_lines
from refgen.audit.diff_rule import RuleDiff
from refgen.audit.diff_values import changed_texts, changed_values
from refgen.audit.words import answer_words, label_words, was_now
from refgen.checks.boxes import ANY, whole
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.cases.space import case_count
from refgen.expressions.syntax import Expression
from refgen.language.catalogue import ENGLISH, Language, message
from refgen.language.spelling import Speller, english
from refgen.model.game import GameModel
from refgen.model.rules import Modifier, Row, Rule
from refgen.model.steps import Step
from refgen.values.runtime import typed
from refgen.values.types import Type, folded, spaced

# The parts of the model that only say how a rule is printed.
_WORDING = {
    *("title", "text", "say", "ref", "place", "notes", "header_notes", "examples", "caption"),
    *("label", "labels", "unit", "group", "signed", "suffix", "common", "legend", "goal_label"),
    *("remarks", "on_its_side", "cells", "cell_lines", "colours", "texts"),
}


def diff_games(
    old: GameModel | None, new: GameModel | None, language: Language = ENGLISH
) -> GameChanges:
    """Either version may be None, for a game that was added or removed."""
    if old is None or new is None:
        (game,) = filter(None, (old, new))
        return GameChanges(game.id, game.about.title, "added" if new else "removed")
    engines, spell = (Engine(old), Engine(new)), Speller(language)
    rules, values = _diff_rules(engines, spell), changed_values(old, new, spell)
    texts = changed_texts(*engines, spell)
    statuses = {rule.status for rule in rules}
    status: Status = "unproved" if statuses else "same"
    if values or texts or statuses - {"unproved"}:
        status = "changed"
    versions = old.about.version, new.about.version
    changes = GameChanges(new.id, new.about.title, status, versions, rules, values, texts)
    _find_causes(engines, changes, spell)
    return changes


def _find_causes(engines: tuple[Engine, Engine], game: GameChanges, spell: Speller) -> None:
    """Tell the rules that were edited from those that only use something that was."""
    old, new = (engine.game for engine in engines)
    values = [each.value for each in game.values]
    differing = {each.rule for each in game.rules if each.status != "removed"}
    for text in game.texts:
        text.causes = [name for name in text.causes if name in differing or name in values]
    for each in game.rules:
        if each.status in ("added", "removed"):
            continue
        was, now = old.rules[each.rule], new.rules[each.rule]
        filled = [name for name in values if name in new.filled.get(each.rule, ())]
        each.causes = filled + [name for name in now.calls if name in differing]
        each.edited = _as_written(was, bool(filled)) != _as_written(now, bool(filled))
        each.edited |= any(_meanings(was, now, spell))
        if each.changes and (lines := changed_lines(engines, each.rule, spell)):
            each.edits = [*_interface(was, now, spell), *_meanings(was, now, spell), *lines]


def _as_written(rule: Rule, is_filled: bool) -> object:
    """Its logic, less what a changed value may have been filled into when the game was loaded."""
    if not is_filled:
        return _logic(rule)
    parts: tuple[Row | Modifier, ...] = getattr(rule.body, "rows", getattr(rule.body, "lines", ()))
    written = [p.place.excerpt.split() if "{{" in p.place.excerpt else _logic(p) for p in parts]
    return [*rule.inputs], [*rule.outputs], written or _logic(rule.body)


def _diff_rules(engines: tuple[Engine, Engine], spell: Speller) -> list[RuleChanges]:
    old, new = (engine.game for engine in engines)
    touched = _touched(old, new)
    found = {}
    removed = {name: rule for name, rule in old.rules.items() if name not in new.rules}
    for name, rule in (new.rules | removed).items():
        each = RuleChanges(name, rule.title, rule.ref, "changed")
        each.tried = Tried(0, case_count(rule.inputs))
        if name not in old.rules or name not in new.rules:
            each.status = "added" if name in new.rules else "removed"
        elif any(reached.name in touched for reached in new.reach([name])):
            asked, was = RuleDiff(*engines, name, spell), old.rules[name]
            each.changes = [
                *_interface(was, rule, spell),
                *_meanings(was, rule, spell),
                *asked.changes(),
            ]
            each.tried = tried = asked.tried
            each.sampled = None if tried.whole else tried.cases + tried.played
            if not each.changes:
                each.status = "same" if tried.whole else "unproved"
        else:
            each.changes = list(_meanings(old.rules[name], rule, spell))
            each.status = "changed" if each.changes else "same"
        if each.status != "same":
            found[name] = each
    # A rule cannot answer otherwise if all that was edited behind it is proved to be the same.
    doubtful = {name for name in touched if name in found or not _same_types(old, new, name)}
    for name in [name for name, each in found.items() if each.status == "unproved"]:
        if doubtful.isdisjoint(rule.name for rule in new.reach([name])):
            del found[name]
    for name, each in found.items():
        if each.status == "changed":
            called = (found[callee] for callee in new.rules[name].calls if callee in found)
            each.through = [*_values_behind(old, new, name)]
            each.through += [callee.title for callee in called if callee.status == "changed"]
    return list(found.values())


def _same_types(old: GameModel, new: GameModel, name: str) -> bool:
    was, now = old.rules[name], new.rules[name]
    return _logic([was.inputs, was.outputs]) == _logic([now.inputs, now.outputs])


def _touched(old: GameModel, new: GameModel) -> set[str]:
    """The rules whose own logic or values differ. No others can have started a change."""

    def logic(game: GameModel, rule: Rule) -> object:
        read = {name for expression in rule.expressions for name in expression.reads}
        return _logic((rule, [game.values[name] for name in sorted(read & game.values.keys())]))

    return {
        name
        for name, rule in new.rules.items()
        if name not in old.rules or logic(old, old.rules[name]) != logic(new, rule)
    }


def _logic(part: object) -> object:
    if isinstance(part, Expression):
        # A quoted choice takes its order from the types that have it.
        values = (node.value for node in ast.walk(part.tree) if isinstance(node, ast.Constant))
        return repr(part), [s.ranks for value in values for s in getattr(value, "scales", ())]
    if is_dataclass(part):
        return [_logic(getattr(part, f.name)) for f in fields(part) if f.name not in _WORDING]
    if isinstance(part, dict):
        return [(key, _logic(value)) for key, value in part.items()]
    if isinstance(part, tuple | list):
        return [_logic(p) for p in part if not (isinstance(p, Step) and p.action == "text")]
    return part


def _values_behind(old: GameModel, new: GameModel, rule: str) -> Iterator[str]:
    for name, now in new.values.items():
        was = old.values.get(name)
        if was and was.value != now.value and name in new.filled.get(rule, ()):
            words = [english.value(each.value, each.type) for each in (was, now)]
            brief = max(map(len, words)) <= 30 and words[0] != words[1]
            yield f"{spaced(name)} (was {words[0]}, now {words[1]})" if brief else spaced(name)


def _interface(old: Rule, new: Rule, spell: Speller) -> Iterator[Change]:
    """Inputs and outputs that came or went, and inputs that take other values."""
    for before, after, came, went in (
        (
            old.inputs,
            new.inputs,
            message("now asks for {label}"),
            message("no longer asks for {label}"),
        ),
        (
            old.outputs,
            new.outputs,
            message("now gives {label}"),
            message("no longer gives {label}"),
        ),
    ):
        for name, type in (after | before).items():
            if name not in before or name not in after:
                how = spell.say(came if name in after else went, label=label_words(name, type))
                yield Change("", "", how)
    for name, now in new.inputs.items():
        if was := old.inputs.get(name):
            yield from _input_changes(label_words(name, now), was, now, spell)


def _meanings(old: Rule, new: Rule, spell: Speller) -> Iterator[Change]:
    """The same figure or code tells a player something else under another unit or label."""
    before = old.inputs | old.outputs
    for name, now in (new.inputs | new.outputs).items():
        was, label = before.get(name, now), label_words(name, now)
        if was.unit and now.unit and folded(was.unit[1]) != folded(now.unit[1]):
            how = spell.say("was in {old}, now in {new}", old=was.unit[1], new=now.unit[1])
            yield Change("", label, how)
        meant, means = (type.labels | type.also for type in (was, now))
        # A label that no other value had before is only new wording.
        taken = set(meant.values())
        for value, words in means.items():
            if words in taken and meant.get(value, words) != words:
                how = spell.say("meant {old}, now {new}", old=meant[value], new=words)
                yield Change("", f"{label} {typed(value)}", how)


def _input_changes(label: str, was: Type, now: Type, spell: Speller) -> Iterator[Change]:
    say = spell.say
    if _takes(was) != _takes(now):
        if was.die and now.die and (was.die.name == now.die.name or was.described == now.described):
            how = say("had the faces {old}, now {new}", old=_faces(was), new=_faces(now))
            yield Change("", say("the die for {label}", label=label), how)
        elif was.described != now.described:
            yield Change("", label, was_now(spell, _described(was, spell), _described(now, spell)))
    if was.item and now.item:
        yield from _input_changes(
            say("each item of {label}", label=label), was.item, now.item, spell
        )
    for name, inner in now.fields.items():
        if name in was.fields:
            own = say("{field} of {label}", field=label_words(name, inner), label=label)
            yield from _input_changes(own, was.fields[name], inner, spell)
    if was.default != now.default:
        before, after = (
            say("none") if type.default is None else answer_words(type.default, type, spell)
            for type in (was, now)
        )
        subject = say("the default for {label}", label=label)
        yield Change("", subject, was_now(spell, before, after))


def _described(type: Type, spell: Speller) -> str:
    """An author is told it as messages have it, and a reader in another language as a cell does."""
    if not spell.language.translations:
        return type.described
    if type.fields:
        return spell.language.listed(own.label_for(name) for name, own in type.fields.items())
    return type.die.name if type.die else spell.match(ANY if type.compound else whole(type), type)


def _takes(type: Type) -> object:
    chances = type.die and type.die.chances
    return type.kind, type.low, type.high, set(type.words), set(type.fields), chances


def _faces(type: Type) -> str:
    ways = type.die.ways if type.die else {}
    return "/".join(f"{face} ×{count}" if count > 1 else str(face) for face, count in ways.items())
