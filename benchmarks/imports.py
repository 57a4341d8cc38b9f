"""How the time of `refgen import` grows with the number of tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.figures import Figure
from benchmarks.roll_tables import roll_tables
from refgen.importing.games import plan_import

FEW, MANY = 200, 2000
Tables = list[list[list[str]]]


def _markdown(path: Path, tables: Tables) -> None:
    parts = []
    for header, *rows in tables:
        parts += ["## Events", "", " | ".join(header), "---|---|---", *map(" | ".join, rows), ""]
    path.write_text("\n".join(parts))


def _html(path: Path, tables: Tables) -> None:
    parts = []
    for header, *rows in tables:
        parts += ["<h2>Events</h2><table><tr><th>" + "<th>".join(header)]
        parts += [*("<tr><td>" + "<td>".join(row) for row in rows), "</table>"]
    path.write_text("\n".join(parts))


def _workbook(path: Path, tables: Tables) -> None:
    from openpyxl import Workbook

    book = Workbook()
    for start in range(0, len(tables), 10):
        sheet = book.create_sheet()
        for table in tables[start : start + 10]:
            for row in (["Events"], *table, []):
                sheet.append(row)
    book.save(path)


def _time(path: Path, count: int) -> float:
    """Processor time, without starting Python, which would flatter the larger job."""
    start = process_time()
    (source,) = plan_import([path], path.parent / "game").sources
    assert len(source.drafts) == count
    return process_time() - start


def run() -> Iterator[Figure]:
    writers: dict[str, Callable[[Path, Tables], None]]
    writers = {"md": _markdown, "html": _html, "xlsx": _workbook}
    for suffix, write in writers.items():
        with TemporaryDirectory() as folder:
            paths = {count: Path(folder, f"tables-{count}.{suffix}") for count in (FEW, MANY)}
            for count, path in paths.items():
                write(path, [[line.split(" | ") for line in t] for t in roll_tables(count)])
            runs = [[_time(path, count) for count, path in paths.items()] for _ in range(3)]
        few, many = map(min, zip(*runs, strict=True))
        yield Figure(
            f"Importing {MANY:,} tables from one .{suffix} file, against {FEW}",
            f"{many / few:.1f} times: {many:.2f} s against {few:.2f} s",
            "at most 12 times",
            many <= 12 * few,
        )
