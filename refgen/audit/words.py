"""Inputs and answers as a player would say them: in English for a command, or for a page."""

from collections.abc import Mapping

from refgen.checks.boxes import ANY, Box
from refgen.language.spelling import Speller, english
from refgen.values.ranges import Match
from refgen.values.runtime import Value
from refgen.values.types import Type, spaced


def label_words(name: str, type: Type) -> str:
    """A label inside a sentence, as its author wrote it: the capital may be that of a name."""
    label = type.label or spaced(name)
    return f"{type.group} ({label})" if type.group else label


def was_now(spell: Speller, was: object, now: object) -> str:
    # Translators: Follows the name of what changed, as in "Range was 3, now 4".
    return spell.say("was {old}, now {new}", old=was, new=now)


def answer_words(value: Value, type: Type, spell: Speller = english) -> str:
    if isinstance(value, bool) and value not in type.labels:
        return spell.say("yes") if value else spell.say("no")
    words = spell.value(value, type)
    return f"[{words}]" if value and isinstance(value, tuple | dict) else words


def box_words(inputs: Mapping[str, Type], box: Box, spell: Speller = english) -> str:
    """Such as "roll 51–55, terrain Woods or Town". Empty when no input matters."""
    return ", ".join(
        f"{label_words(name, type)} {_side_words(side, type, spell)}"
        for (name, type), side in zip(inputs.items(), box, strict=True)
        if side != ANY
    )


def _side_words(side: Match, type: Type, spell: Speller) -> str:
    spans = [spell.match(Match((span,)), type) for span in side.spans]
    parts = spans + [answer_words(word, type, spell) for word in side.words]
    words = spell.language.listed(parts, "or")
    # With capitals on both, nothing else would show where the label ends and the choice starts.
    return f"({words})" if type.label and words[:1].isupper() else words
