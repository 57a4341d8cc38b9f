"""The contenders of benchmarks/pdfs.py. Each imports only what it needs, and is timed whole."""

from __future__ import annotations

import sys
from pathlib import Path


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
    {"bare": bare, "typst": typst}[sys.argv[1]](Path(sys.argv[2]))
