"""The contenders of benchmarks/pdfs.py. Each imports only what it needs, and is timed whole."""

from __future__ import annotations

import sys
from pathlib import Path


def sheets(project: Path) -> None:
    """The build's own jobs for a game's sheets."""
    from refgen.build.printing import print_jobs, run_jobs
    from refgen.engine import Engine
    from refgen.loader.family import Family, Member
    from refgen.markup.templates import Templates
    from refgen.model.game import SiteSettings

    [folder] = (project / "content").iterdir()
    member = Member(Family(folder))
    game = member.load()
    jobs = [job for job in print_jobs(game, "", {}) if job.sheet]
    engines = {game.id: (member, Engine(game))}
    for printed in run_jobs(jobs, engines, Templates(project), SiteSettings(), project, 1):
        if printed.problems:
            sys.exit(str(printed.problems[0]))
        for path, data in printed.files.items():
            (project / Path(path).name).write_bytes(data)


def bare(project: Path) -> None:
    from weasyprint import HTML

    for page in sorted(project.glob("bare/*.html")):
        style = page.with_suffix(".css")
        HTML(page).write_pdf(page.with_suffix(".pdf"), stylesheets=[style], pdf_tags=True)


def typst(project: Path) -> None:
    import fontpkg_source_sans_3
    import typst

    for source in sorted(project.glob("*.typ")):
        fonts = [str(fontpkg_source_sans_3.ROOT)]
        typst.compile(str(source), str(source.with_suffix(".pdf")), font_paths=fonts)


if __name__ == "__main__":
    {"sheets": sheets, "bare": bare, "typst": typst}[sys.argv[1]](Path(sys.argv[2]))
