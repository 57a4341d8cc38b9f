"""Audits a file from elsewhere against one rule."""

from pathlib import Path

from refgen.audit.claims import read_claims
from refgen.audit.compare_results import compare_results, holds_results
from refgen.audit.compare_table import TableComparison
from refgen.audit.layouts import Wanted
from refgen.engine import Engine
from refgen.problems import Fault, LimitError, Problems, counted, whole_file
from refgen.source.files import read_text
from refgen.tables.files import is_workbook, refuse_unreadable


def compare(engine: Engine, wanted: Wanted, file: Path, partial: bool, problems: Problems) -> str:
    """Report each disagreement, and say how much was compared."""
    refuse_unreadable(str(file), whole_file(file))
    if not is_workbook(file) and holds_results(source := read_text(file)):
        return counted(compare_results(engine, wanted, source, problems), "result")
    claims = read_claims(wanted, file, problems)
    if not claims.rows and not problems.error_count:
        raise Fault(claims.place, "table", "There is no row here that the rule can answer.")
    try:
        TableComparison(engine, wanted, claims, problems).run(partial)
    except LimitError as error:
        problems.error(claims.place, "limit", str(error))
    return counted(sum(len(claim.cells) for claim in claims.rows), "cell")
