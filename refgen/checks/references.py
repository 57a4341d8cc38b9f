"""Section numbers that lead nowhere, and notes and codes that nothing uses."""

import re
from collections.abc import Iterator

from refgen.checks.samples import literals, within
from refgen.model.cards import Rulings, block_band
from refgen.model.game import GameModel
from refgen.model.prose import Note, Prose, Section
from refgen.model.rules import Procedure, Rule, Table
from refgen.model.steps import walk
from refgen.problems import Place, Problems, did_you_mean, listed
from refgen.values.runtime import Value
from refgen.values.types import Type

_REF = re.compile(r"\w+(?:\.\w+)*")


def every_prose(game: GameModel) -> list[Prose]:
    """The prose of cards and pages, and the `say` lines of traces."""
    return [*game.prose, *(say for rule in game.rules.values() for say in rule.body.said)]


def place_in(prose: Prose, pattern: str) -> Place:
    """Where a pattern is first written in or after a piece of prose."""
    file, first, column = prose.place
    for line in range(first, len(file.lines) + 1):
        start = column - 1 if line == first else 0
        if found := re.compile(pattern).search(file.lines[line - 1], start):
            return Place(file, line, found.start() + 1)
    return prose.place


def known_sections(game: GameModel) -> set[str]:
    refs = list(game.sections)
    for rule in game.rules.values():
        refs += [rule.ref, *rule.body.refs]
        # A step that is not printed still gives its ref to a trace.
        if isinstance(rule.body, Procedure):
            refs += [step.ref for step in walk(rule.body.steps)]
    for card in game.cards.values():
        refs += [ref for _, ref in (*card.titles, *map(block_band, card.body))]
    # One ref may name several sections, as in "7.2, 7.4".
    return {section for ref in set(refs) for section in _REF.findall(ref)}


def check_sections(game: GameModel, problems: Problems) -> int:
    cited = [m for prose in every_prose(game) for m in prose.marks if isinstance(m, Section)]
    known = known_sections(game) if cited else set()
    for section in cited:
        if section.ref not in known:
            advice = did_you_mean(section.ref, sorted(known))
            message = f"§{section.ref} is not the ref of anything, nor listed under 'sections'."
            problems.warn(section.place, "unknown-section", message + advice)
    return len(cited)


def check_notes(game: GameModel, problems: Problems) -> None:
    notes = [note for rule in game.rules.values() for note in rule.notes.values()]
    notes += [note for card in game.cards.values() for note in card.notes.values()]
    notes += game.rulings.values()
    texts = {text for note in notes for text in (note.text, note.why)}
    used: list[Note] = [n for prose in every_prose(game) if prose not in texts for n in prose.notes]
    used += [note for rule in game.rules.values() for note in rule.body.notes]
    blocks = (block for card in game.cards.values() for block in card.body)
    used += [ruling for block in blocks if isinstance(block, Rulings) for ruling in block.rulings]
    # A citation in another note counts only when that note is itself used.
    seen: set[Note] = set()
    for note in used:
        if note not in seen:
            seen.add(note)
            used += note.text.notes + (note.why.notes if note.why else [])
    for note in notes:
        if note not in seen:
            noun = "ruling" if note.ruling else "note"
            message = f"The {noun} '{note.name}' is never used. Cite it as ^{note.name}."
            problems.warn(note.place, f"unused-{noun}", message)


def check_legends(game: GameModel, problems: Problems) -> None:
    legends: dict[tuple[str, ...], Rule] = {}
    tabled, free = set(), set()
    for rule in game.rules.values():
        for type in _with_legend(rule.outputs):
            legends.setdefault(tuple(type.legend_entries), rule)
            if isinstance(rule.body, Table):
                tabled.add(tuple(type.legend_entries))
        free |= {tuple(type.legend_entries) for type in _with_legend(rule.inputs)}
    # Where no table gives the codes and players do, any of them may pass through a rule.
    wanted = {
        codes: rule for codes, rule in legends.items() if codes in tabled or codes not in free
    }
    used = _used_words(game) if wanted else set()
    for codes, rule in wanted.items():
        if unused := [f"'{code}'" for code in codes if code not in used]:
            message = f"The legend of '{rule.name}' explains {listed(unused)}, which no rule uses."
            problems.warn(rule.place, "unused-code", message)


def _with_legend(fields: dict[str, Type]) -> Iterator[Type]:
    for type in fields.values():
        if type.legend_entries and not type.die:
            yield type
        yield from _with_legend({"": type.item} if type.item else type.fields)


def _used_words(game: GameModel) -> set[str]:
    found: list[Value] = list(game.constants.values())
    for rule in game.rules.values():
        if isinstance(rule.body, Table):
            found += (rule.body.otherwise or {}).values()
            found += [row.outputs for row in rule.body.rows]
            found += [match.words for row in rule.body.rows for match in row.matches]
        found += literals(rule)
    # `column` and `shift` can land on any choice of their type.
    return {word for word in within(found, lambda type: type.choices) if isinstance(word, str)}
