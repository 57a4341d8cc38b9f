"""The values that changed between two versions, and the sentences that now print something else."""

import re
from collections import defaultdict
from collections.abc import Iterator

from refgen.audit.changes import TextChange, ValueChange
from refgen.audit.words import answer_words, label_words, was_now
from refgen.engine import Engine
from refgen.expressions.syntax import Expression, called
from refgen.language.spelling import Speller, ref_words
from refgen.model.cards import TextBlock
from refgen.model.game import GameModel
from refgen.model.prose import Icon, Mark, Prose, Section, Term
from refgen.problems import RuleError
from refgen.values.runtime import Value, typed
from refgen.values.types import Type, titled

# Marks a changed figure while its sentence is picked out. No author's text holds this character.
_CHANGED = "\ufdd2"
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{2}[.!?]|[\d)%]{2}[.!?]) (?=[A-ZÀ-Þ])")


def changed_values(old: GameModel, new: GameModel, spell: Speller) -> list[ValueChange]:
    pairs = {n: (old.values[n], now) for n, now in new.values.items() if n in old.values}
    changed = {name: (was, now) for name, (was, now) in pairs.items() if was.value != now.value}
    found = []
    for name, (was, now) in changed.items():
        is_derived = was.place.excerpt == now.place.excerpt
        causes = [each for each in changed if is_derived and each in new.filled.get(name, ())]
        how = "; ".join(_moves(was.value, now.value, was.type, now.type, spell))
        found.append(ValueChange(name, _title(new, name), how, causes))
    return found


def _title(game: GameModel, name: str) -> str:
    """The label of a named type says what sort of thing a value is, but not which."""
    label = game.values[name].type.label
    is_own = label and all(label != type.label for type in game.types.values())
    return label if is_own else game.values[name].title or titled(name)


def _moves(was: Value, now: Value, old: Type, new: Type, spell: Speller) -> Iterator[str]:
    """Of a record, only the fields that changed."""
    if isinstance(was, dict) and isinstance(now, dict) and was.keys() == now.keys():
        for name in (name for name in now if was[name] != now[name]):
            inner = _moves(was[name], now[name], old.fields[name], new.fields[name], spell)
            yield from (f"{label_words(name, new.fields[name])} {how}" for how in inner)
        return
    before, after = answer_words(was, old, spell), answer_words(now, new, spell)
    if before == after:
        before, after = typed(was), typed(now)
    elif new.kind == "text":
        before, after = (spell.say("“{words}”", words=each) for each in (before, after))
    yield was_now(spell, before, after)


def changed_texts(old: Engine, new: Engine, spell: Speller) -> list[TextChange]:
    """Rewording is no change, so a text is set beside the old one only by its {{ }}."""
    twins: dict[tuple[str, str], list[Prose]] = defaultdict(list)
    printed: dict[str, Expression] = {}
    for title, _, prose in _texts(old.game, spell):
        twins[title, prose.markdown].append(prose)
        printed |= {repr(each): each for each in prose.expressions}
    found: list[TextChange] = []
    for title, ref, prose in _texts(new.game, spell):
        before = [printed.get(repr(each)) for each in prose.expressions]
        if same := twins[title, prose.markdown]:
            twin = same.pop(0).expressions
            # Texts that differ only in their {{ }} may have been put in another order.
            if len(twin) == len(before):
                before = [known or each for known, each in zip(before, twin, strict=True)]
        olds = {now: was for now, was in zip(prose.expressions, before, strict=True) if was}
        found += (
            TextChange(title, ref, *each) for each in _sentences(old, new, prose, olds, spell)
        )
    return list({(each.title, each.how): each for each in found}.values())


def _texts(game: GameModel, spell: Speller) -> Iterator[tuple[str, str, Prose]]:
    """Each printed text, with the title and section number that a reader finds it under."""
    for rule in game.rules.values():
        notes = (note.text for note in rule.notes.values())
        yield from ((rule.title, rule.ref, text) for text in (*rule.texts(), *notes))
    for card in game.cards.values():
        texts = [block.prose for block in card.body if isinstance(block, TextBlock)]
        texts += [note.text for note in card.notes.values()]
        ref = card.titles[0][1] if len(card.titles) == 1 else ""
        yield from ((card.title, ref, text) for text in texts)
    yield from ((page.title, "", page.prose) for page in game.pages.values())
    yield from ((term, "", text) for term, text in game.terms.items())
    for each in game.rulings.values():
        title = spell.say("Ruling {number}", number=each.ruling)
        yield from ((title, "", text) for text in (each.text, each.why) if text)


def _sentences(
    old: Engine, new: Engine, prose: Prose, olds: dict[Expression, Expression], spell: Speller
) -> Iterator[tuple[str, list[str]]]:
    """Each sentence with a changed figure, and the values and rules that those figures use."""
    changed = [now for now, was in olds.items() if _printed(old, was) != _printed(new, now)]

    def spelt(mark: Mark) -> str:
        if isinstance(mark, Expression) and mark in changed:
            return f"{_CHANGED}{changed.index(mark)}{_CHANGED}"
        return _mark_words(new, mark)

    for line in prose.lines(spelt) if changed else ():
        for sentence in _SENTENCE_END.split(" ".join(line.split())):
            pieces = sentence.split(_CHANGED)
            marks = [changed[int(index)] for index in pieces[1::2]]
            if not marks:
                continue
            pieces[1::2] = now = [_printed(new, mark) for mark in marks]
            was = (_printed(old, olds[mark]) for mark in marks)
            moves = dict.fromkeys(was_now(spell, a, b) for a, b in zip(was, now, strict=True))
            uses = [name for m in marks for name in (*sorted(m.reads), *map(called, m.calls))]
            how = spell.say(
                "now reads “{words}” ({how})", words="".join(pieces), how="; ".join(moves)
            )
            yield how, [*dict.fromkeys(uses)]


def _printed(engine: Engine, expression: Expression) -> str:
    try:
        return engine.spell.in_prose(engine.value(expression), expression.type) or engine.spell.say(
            "nothing"
        )
    except RuleError:
        return engine.spell.say("no value")


def _mark_words(engine: Engine, mark: Mark) -> str:
    match mark:
        case Expression():
            return _printed(engine, mark)
        case Term():
            return mark.shown
        case Section():
            return ref_words(mark.ref)
        case Icon():
            return mark.name
    return ""
