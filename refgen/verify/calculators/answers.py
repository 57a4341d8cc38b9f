"""Compares one printed answer with what the engine says. A fault is half a sentence."""

import re
from fractions import Fraction

from selectolax.lexbor import LexborNode

from refgen import limits
from refgen.plan.calculators import LONGEST_DENOMINATOR, meaning
from refgen.plan.calculators.parts import Part
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.calculators.expected import Chances, Expected
from refgen.verify.calculators.read_form import children, shaped, strange
from refgen.verify.details import DetailCheck, WrongDetail
from refgen.verify.frames import CardTables
from refgen.verify.read.detailed import DueDetail
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.words.values import Said, Wording, cited, described, percentage, states


class Wrong(Mismatch):
    """Says what is shown and what should be. The caller says for which case."""


def check_answer(asked: Part, node: LexborNode, expected: Expected, details: DetailCheck) -> None:
    """All but its diagram, which comes last and depends on more than `expected` holds."""
    parts = [part for part in children(node) if part.tag != "i"]
    kinds = [part.attrs.get("class") for part in parts]
    wanted = ["odds" if chances[1:] else "result" for chances in expected.outputs]
    wanted += ["reason"] if expected.reason or expected.ref else []
    wanted += ["drawing"] if expected.drawn else []
    if kinds != wanted:
        should = f"its {', '.join(wanted)}" if expected.outputs else "that there is no answer"
        raise Wrong(f"shows {quote(node.text(separator=' '))}, but should show {should}")
    for name, chances, part in zip(asked.show, expected.outputs, parts, strict=False):
        _check_output(name, asked.rule.outputs[name], chances, part, details)
    if "reason" in wanted:
        printed, reason = parts[len(expected.outputs)].text(), expected.reason + cited(expected.ref)
        if folded(printed) != folded(reason):
            raise Wrong(f"gives the reason {quote(printed)}, but the engine's is {quote(reason)}")


def check_frames(node: LexborNode, expected: Expected, tables: CardTables) -> None:
    styles = (part.attrs.get("style") or "" for part in children(node) if part.tag == "i")
    found = (re.fullmatch(r"--from:([\w-]+);--to:([\w-]+)", style) for style in styles)
    frames = {each and (each[1], each[2]) for each in found}
    if frames != expected.frames or not all(map(tables.is_plain, expected.frames)):
        raise Wrong("does not mark just the cells that its answer comes from")


def _check_output(
    name: str, type: Type, chances: Chances, node: LexborNode, details: DetailCheck
) -> None:
    value = chances[0][0]
    note = "" if chances[1:] else meaning(value, type)
    tags = ["ul"] if chances[1:] else ["b", "span"] if note else ["b"]
    title, output, *notes = shaped(node, "span", *tags)
    if output.attrs.get("data-output") != name:
        raise strange(output)
    if not _states(title, [type.full_label(name)], details):
        raise Wrong(f"labels '{name}' {quote(title.text())}, not {quote(type.full_label(name))}")
    if chances[1:]:
        _check_bars(name, type, chances, output, details)
    elif not _states(output, [_said(value, type)], details):
        meant = quote(described([Said(value, type)], details.game.language))
        raise Wrong(f"shows {quote(output.text())} for '{name}', but the engine says {meant}")
    elif notes and not _states(notes[0], [note], details):
        raise Wrong(f"explains {quote(output.text())} as {quote(notes[0].text())}, not {note!r}")


def _check_bars(
    name: str, type: Type, odds: Chances, node: LexborNode, details: DetailCheck
) -> None:
    chances, bars, language = dict(odds), children(node), details.game.language
    values = sorted(chances, key=type.order)
    if len(values) > limits.CALCULATOR_BARS:
        kept = set(sorted(values, key=lambda v: -chances[v])[: limits.CALCULATOR_BARS - 1])
        values = [value for value in values if value in kept]
    wanted = [(_named(value, type), chances[value]) for value in values]
    if len(values) < len(chances):
        rest = Fraction(1) - sum(chance for _, chance in wanted)
        wanted.append(([language.say("Anything else")], rest))
    if len(bars) != len(wanted):
        raise Wrong(f"shows {len(bars)} bars for '{name}', but the engine has {len(wanted)}")
    for bar, (wording, chance) in zip(bars, wanted, strict=True):
        if not _is_bar(bar, wording, chance, details):
            raise Wrong(
                f"shows the bar {quote(bar.text())} ({bar.attrs.get('style')}) for '{name}', "
                f"but the engine gives {quote(described(wording, language))} a chance of {chance}"
            )


def _named(value: Value, type: Type) -> Wording:
    note = meaning(value, type)
    return [_said(value, type), " (", note, ")"] if note else [_said(value, type)]


def _said(value: Value, type: Type) -> Said:
    colour = type.colours.get(value, "") if type.colours else ""
    return Said(value, type, detail=DueDetail(ground=colour))


def _states(node: LexborNode, wording: Wording, details: DetailCheck) -> bool:
    if not states(text := visible_text(node), wording, details.game.language):
        return False
    try:
        details.compare(text, wording, "calculator")
    except WrongDetail as fault:
        raise Wrong(f"has the right words, but {str(fault).removesuffix('.')}") from None
    return True


def _is_bar(bar: LexborNode, wording: Wording, chance: Fraction, details: DetailCheck) -> bool:
    top, bottom = chance.numerator, chance.denominator
    rounded = 100 % bottom != 0 and bottom <= LONGEST_DENOMINATOR
    parts = children(bar)
    width = re.fullmatch(r"--bar:([0-9]{1,3})%", bar.attrs.get("style") or "")
    return (
        [part.tag for part in parts] == (["span", "b", "small"] if rounded else ["span", "b"])
        and _states(parts[0], wording, details)
        and folded(parts[1].text()) == folded(percentage(chance, details.game.language))
        and (not rounded or folded(parts[2].text()) == f"{top}/{bottom}")
        and width is not None
        and -bottom < 2 * (int(width[1]) * bottom - 100 * top) <= bottom
    )
