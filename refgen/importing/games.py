"""Makes a game of the tables in some files, or adds them to one."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import prod
from pathlib import Path

from refgen import limits
from refgen.collector import collector_paused
from refgen.expressions.functions import FUNCTIONS, THROWS
from refgen.frozen import frozen
from refgen.importing.cells import brought_over
from refgen.importing.drafts import Draft, Names
from refgen.importing.guessing import draft_of
from refgen.importing.sheets import tables_of
from refgen.importing.writing import card_head, needs_card, rule_blocks, scalar, yaml_text
from refgen.loader.game import load_game
from refgen.loader.layers import read_layer
from refgen.loader.project import GAME_FILES
from refgen.model.cards import Calculator, RuleBlock
from refgen.problems import Fault, Problems, counted, whole_file
from refgen.source.files import Folder
from refgen.source.saving import save
from refgen.tables.files import file_and_sheet, tables_in
from refgen.tables.written import Spoilt
from refgen.values.dice import NOTATION
from refgen.values.types import titled

# Names that a rule or its card cannot have, or that would hide something in expressions.
_RESERVED = {"index", "new_page", "con", "prn", "aux", "nul", *FUNCTIONS, *THROWS}
_RESERVED |= {f"{port}{number}" for port in ("com", "lpt") for number in range(10)}
_CAPTION_START = re.compile(r"^Table(?: [\d.–-]+)? ?[:.–—-] +")
_ROLL_ASIDE = re.compile(r"\(?(?:roll )?\b\d*d(?:\d+|%)\b\)?", re.IGNORECASE)


@dataclass
class Source:
    path: Path
    drafts: list[Draft] = field(default_factory=list)
    # What was done to its cells, as sentences.
    notes: list[str] = field(default_factory=list)
    # The file of the game that it becomes.
    target: Path = field(default_factory=Path)


@frozen
class Imported:
    sources: list[Source]
    # Every file to write, with its text.
    files: dict[Path, str]
    notes: list[str]


@collector_paused()
def plan_import(paths: Sequence[Path], folder: Path) -> Imported:
    """Nothing is written until all of it is known to fit."""
    sources = [_read(path) for path in paths]
    if not any(source.drafts for source in sources):
        raise Fault(whole_file(paths[0]), "table", "There is no table here to import.")
    files: dict[Path, str] = {}
    written = _written(folder)
    if written is None:
        title = titled(folder.name.replace("-", " "))
        files[folder / GAME_FILES[0]] = f"format: 1\ntitle: {scalar(title)}\n"
    sections = written or {}
    taken = {
        name for key in ("types", "values", "rules", "cards") for name in sections.get(key, ())
    }
    pages = {page.stem for page in folder.glob("*.md")}
    _name(sources, Names(taken | pages | _RESERVED), folder)
    drafts = [draft for source in sources for draft in source.drafts]
    # A game has a card for each rule only until it has one card of its own.
    needs_cards = bool(sections.get("cards")) or any(map(needs_card, drafts))
    had_defaults = sections.get("rules") and not sections["cards"]
    kept = [*_default_cards(folder)] if needs_cards and had_defaults else []
    notes = [f"The game's {counted(len(kept), 'card')} had to be written out too."] * bool(kept)
    if sections.get("sheets"):
        notes.append("To print the new cards, add them to one of the game's sheets.")
    for source in (source for source in sources if source.drafts):
        text = yaml_text(source.path.name, source.drafts, kept if needs_cards else None)
        files[source.target], kept = text, []
    for path, text in files.items():
        _check_file(path, text)
    return Imported(sources, files, notes)


def write_files(files: dict[Path, str]) -> None:
    for path, text in files.items():
        save(path, text.encode(), replace=False)


def _read(path: Path) -> Source:
    source, changes = Source(path), Counter[str]()
    sheets = tables_in(path, lambda row: 0)
    for sheet in sheets:
        for written in tables_of(brought_over(sheet, changes)):
            draft = draft_of(written)
            rows = len(draft.lines) * (len(draft.lines[0]) - 1 if draft.key == "grid" else 1)
            if rows > limits.TABLE_ROWS + 1:
                message = f"This table has over {limits.TABLE_ROWS:,} rows or cells, the limit."
                raise Fault(written.place, "limit", message)
            source.drafts.append(draft)
    spoilt = {c.place: c for s in sheets for row in s.rows for c in row if isinstance(c, Spoilt)}
    if spoilt:
        place, first = next(iter(spoilt.items()))
        more = f" The same goes for {counted(len(spoilt) - 1, 'more cell')}." * (len(spoilt) > 1)
        source.notes.append(f"{place.file.name}, row {place.line}: {first.fault}{more}")
    if changes["picture"]:
        source.notes.append(f"{counted(changes['picture'], 'picture')} gave way to words.")
    if changes["link"]:
        source.notes.append(f"{counted(changes['link'], 'link')} within its site kept only words.")
    return source


def _written(folder: Path) -> dict[str, Sequence[str]] | None:
    """The names in each section of the game that is there, if one is."""
    if not any(name.lower() in GAME_FILES for name in Folder(folder).files):
        return None
    problems = Problems()
    layer = read_layer(Folder(folder), problems)
    if not layer.whole:
        problems.raise_errors()
    return {section: list(names) for section, names in layer.written.items()}


def _name(sources: list[Source], names: Names, folder: Path) -> None:
    file_names = Names({"game"})
    for source in (source for source in sources if source.drafts):
        stem = Path(file_and_sheet(source.path.name)[0]).stem
        sheet = file_and_sheet(source.path.name)[1]
        source.target = folder / f"{file_names.fresh(f'{stem} {sheet}', 'page', '-')}.yaml"
        for draft in source.drafts:
            draft.title = _CAPTION_START.sub("", draft.title).rstrip(": ")
            if not draft.title or re.fullmatch(r"Sheet ?\d+", draft.title):
                draft.title = titled(stem.replace("-", " "))
        _tell_apart(source.drafts)
        for draft in source.drafts:
            words = _ROLL_ASIDE.sub(" ", draft.title)
            draft.name = names.fresh("" if NOTATION.fullmatch(words) else words, "table")


def _tell_apart(drafts: list[Draft]) -> None:
    """Tables under one heading add their first result to it, or else a number."""
    uses, seen = Counter(draft.title for draft in drafts), Counter[str]()
    results = Counter((d.title, d.outputs[0].header) for d in drafts if d.outputs)
    for draft in (draft for draft in drafts if uses[draft.title] > 1):
        seen[draft.title] += 1
        if draft.outputs and results[draft.title, draft.outputs[0].header] == 1:
            draft.title += f": {draft.outputs[0].header}"
        else:
            draft.title += f" ({seen[draft.title]})"


def _default_cards(folder: Path) -> Iterator[str]:
    for id, card in load_game(folder).cards.items():
        rule = next(block.rule for block in card.body if isinstance(block, RuleBlock))
        forms = (block for block in card.body if isinstance(block, Calculator))
        cases = [prod(map(len, form.offered.values())) for form in forms]
        fits = any(count <= limits.DEFAULT_CALCULATOR_CASES for count in cases)
        yield "\n".join(card_head(id, rule.title, rule.ref) + rule_blocks(rule.name, fits))


def _check_file(path: Path, text: str) -> None:
    if os.path.lexists(path):
        message = "This is there already, so nothing was written. Move it, or import to a new game."
        raise Fault(whole_file(path), "file", message)
    if len(text.encode()) > limits.FILE_BYTES:
        message = (
            f"This would be over the limit of {limits.FILE_BYTES // 1_000_000} MB, "
            "so nothing was written. Import the tables from several smaller files."
        )
        raise Fault(whole_file(path), "limit", message)
