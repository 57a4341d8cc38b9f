"""Sheets and pictures, each printed and verified as one job, here or in a pool of processes."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby, islice
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from refgen.audit.variants import as_published
from refgen.build.faults import FailedSheet, failed_sheet
from refgen.build.keys import file_key, files_key
from refgen.collector import collect_seldom
from refgen.engine import Engine
from refgen.frozen import frozen
from refgen.loader.family import Family, Member
from refgen.markup.templates import Templates
from refgen.model.game import GameModel, SiteSettings
from refgen.output import paths
from refgen.output.hashes import digest
from refgen.output.outlines import Outline
from refgen.plan.fingerprints import fingerprints
from refgen.present.cards import present_card
from refgen.problems import Fault, Problem, Problems, whole_file

if TYPE_CHECKING:
    from refgen.print.fitting.measurer import Measurements

_PICTURES_A_JOB = 25
# A game's folder, variant and language.
_Which = tuple[Path, str, str]


@frozen
class PrintJob:
    name: str
    key: str
    doing: str
    game: str
    # Empty for a job that makes pictures of its cards.
    sheet: str
    cards: tuple[str, ...]
    draft: bool = False
    # Whether someone will look at the sheet if it fails.
    shown: bool = False


class Printed(NamedTuple):
    files: dict[str, bytes]
    counts: Counter[str]
    needs: dict[str, str]
    problems: list[Problem]
    failed: FailedSheet | None = None


def print_jobs(game: GameModel, tools: str, shown: Mapping[str, object]) -> Iterator[PrintJob]:
    """`shown` has each card as the site now shows it, so that print can never lag behind that."""
    whole = fingerprints(game).whole_card
    fonts = files_key({f"{face} {font.index}": font.path for face, font in game.fonts.items()})
    shared = digest(tools, game.about, game.theme, fonts, files_key(game.pictures))

    def job(name: str, doing: str, sheet: str, ids: Sequence[str]) -> PrintJob:
        cards = (game.cards[id] for id in ids)
        looks = [
            (c.id, c.colour, c.has_own_colour, c.wide, whole(c), shown.get(c.id)) for c in cards
        ]
        own = game.sheets.get(sheet)
        key = digest(shared, own, own and fingerprints(game).sheet(own), looks)
        return PrintJob(f"{game.id}/{name}", key, f"{game.id}: {doing}", game.id, sheet, tuple(ids))

    # Drawing a card measures it, which a sheet that follows in the same process is then spared.
    for id in game.cards:
        yield job(f"picture/{id}", "drawing cards", "", [id])
    for sheet in game.sheets.values():
        yield job(f"sheet/{sheet.id}", f"printing {sheet.id}", sheet.id, sheet.card_ids)


def batched(jobs: Iterable[PrintJob]) -> Iterator[tuple[PrintJob, list[PrintJob]]]:
    """Each job to run, with those that it does. Cards are drawn quicker many at a time."""
    for _, alike in groupby(jobs, lambda job: (job.game, job.sheet)):
        while batch := list(islice(alike, _PICTURES_A_JOB)):
            yield replace(batch[0], cards=tuple(id for job in batch for id in job.cards)), batch


def share_of(job: PrintJob, files: dict[str, bytes]) -> dict[str, bytes]:
    """Its own among the files of its batch."""
    own = (paths.card_picture(job.game, id) for id in job.cards)
    return files if job.sheet else {path: files[path] for path in own if path in files}


def run_jobs(
    jobs: Sequence[PrintJob],
    engines: Mapping[str, tuple[Member, Engine]],
    templates: Templates,
    site: SiteSettings,
    out: Path,
    processes: int,
) -> Generator[Printed]:
    """The result of each job, in order."""
    # To start a process takes longer than to draw a few cards.
    work = sum(_PICTURES_A_JOB if job.sheet else len(job.cards) for job in jobs)
    processes = min(processes, work // _PICTURES_A_JOB)
    if processes <= 1:
        for id, own in groupby(jobs, lambda job: job.game):
            printer = _Printer(engines[id][1], templates, site, out)
            yield from map(printer.run, own)
        return
    # A forked process would inherit the locks of the thread that shows progress.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _start_worker)
    try:
        futures = {}
        for job in sorted(jobs, key=lambda job: (not job.sheet, -len(job.cards))):
            member, engine = engines[job.game]
            which = member.family.folder.path, member.variant, member.language
            source = (which, _game_key(engine.game), templates.project, site.url, site.language)
            futures[job] = pool.submit(_run_apart, job, (*source, out))
        yield from (futures[job].result() for job in jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    Thread(target=end_with_parent, daemon=True).start()


def _game_key(game: GameModel) -> str:
    return digest(fingerprints(game).game, game.about.language, game.language)


@lru_cache(maxsize=2)
def _printer(
    which: _Which, key: str, project: Path, url: str, language: str, out: Path
) -> _Printer:
    """A process loads each game for itself, since a model cannot be sent to it."""
    folder, variant, tag = which
    game = as_published(Family(folder).member(variant, tag))
    if _game_key(game) != key:
        raise Fault(whole_file(folder), "changed", "This changed during the build. Build again.")
    return _Printer(Engine(game), Templates(project), SiteSettings(url=url, language=language), out)


def _run_apart(job: PrintJob, source: tuple[_Which, str, Path, str, str, Path]) -> Printed:
    problems = Problems()
    with problems.gathering():
        return _printer(*source).run(job)
    return Printed({}, Counter(), {}, list(problems))


@dataclass
class _Printer:
    """Runs one game's jobs. A job's result is the same whichever others it has run before."""

    engine: Engine
    templates: Templates
    site: SiteSettings
    out: Path
    measured: Measurements = field(default_factory=dict)

    def run(self, job: PrintJob) -> Printed:
        from refgen.print.press import Press
        from refgen.verify.games import GameVerifier
        from refgen.verify.styles.sources import SiteStyles

        engine, game, problems, files = self.engine, self.engine.game, Problems(), {}
        styles = SiteStyles(templates=self.templates.project / "templates")
        sheet = game.sheets.get(job.sheet)
        verifier = GameVerifier(engine, problems, self.out, styles)
        needs, outlines = {}, {}
        with problems:
            cards = {
                id: present_card(engine, game.cards[id], problems, sheet, False) for id in job.cards
            }
            press = Press(game, cards, self.templates, problems, self.site, self.measured)
            files = press.sheet(sheet) if sheet else press.pictures(job.cards)
            outlines, fits = press.outlines, not problems.error_count
            # A typesetter that could not be made has already been reported.
            for path in press.typesetter.borrowed_files() if fits else ():
                needs[path] = file_key(self.templates.project / path)
            for edition in sheet.editions if sheet and fits else ():
                # One fault would be told again for each edition. A draft outlines it in each.
                if sheet and (job.draft or not problems.error_count):
                    verifier.problems = Problems() if problems.error_count else problems
                    data = files[paths.sheet_pdf(game.id, sheet.id, edition)]
                    verifier.pdf(sheet, edition, data, self.site.url)
        outlines |= verifier.outlines
        pdfs, failed = {path: files[path] for path in files if path.endswith(".pdf")}, None
        if pdfs and problems.error_count and (job.draft or job.shown):
            failed = failed_sheet(pdfs, outlines, problems)
        if pdfs and job.draft:
            files = _stamped(pdfs, outlines, paths.sheet_picture(game.id, job.sheet))
        return Printed(files, verifier.counts, needs, list(problems), failed)


def _stamped(
    pdfs: Mapping[str, bytes], outlines: Mapping[str, list[Outline]], picture: str
) -> dict[str, bytes]:
    from refgen.print.pictures import side_picture
    from refgen.print.stamping import stamped

    files = {path: stamped(pdf, outlines.get(path, ())) for path, pdf in pdfs.items()}
    return files | {picture: side_picture(next(iter(files.values())))}
