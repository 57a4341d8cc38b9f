"""Audits a file from elsewhere against one rule."""

from pathlib import Path

from refgen.audit.claims import read_claims
from refgen.audit.compare_results import compare_results, holds_results
from refgen.audit.compare_table import TableComparison
from refgen.audit.layouts import Wanted
from refgen.engine import Engine
from refgen.problems import Fault, LimitError, Problems, counted
from refgen.source.files import read_text


def compare(engine: Engine, wanted: Wanted, file: Path, partial: bool, problems: Problems) -> str:
    """Report each disagreement, and say how much was compared."""
    source = read_text(file)
    if holds_results(source):
        return counted(compare_results(engine, wanted, source, problems), "result")
    claims = read_claims(wanted, source, problems)
    if not claims.rows and not problems.error_count:
        raise Fault(claims.place, "table", "There is no row here that the rule can answer.")
    try:
        TableComparison(engine, wanted, claims, problems).run(partial)
    except LimitError as error:
        problems.error(claims.place, "limit", str(error))
    return counted(sum(len(claim.cells) for claim in claims.rows), "cell")
