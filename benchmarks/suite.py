"""`make test`, beside the first release's."""

from collections.abc import Iterator

from benchmarks.figures import Figure, beside
from benchmarks.processes import module_cost
from benchmarks.release import ROOT, first_release


def run() -> Iterator[Figure]:
    with first_release() as release:
        words = "pytest", "-n", "auto", "--dist", "worksteal"
        now, then = (module_cost(*words, cwd=at).seconds for at in (ROOT, release))
    yield beside("`make test`", now, "the first release", then, 1)
