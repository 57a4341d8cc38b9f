"""The first release, from git, to set beside today's code."""

import compileall
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "7ef5d74"


@contextmanager
def first_release() -> Iterator[Path]:
    """Python takes the package from the folder that it starts in, so start it in this one."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compile_refgen(Path(folder))
        yield Path(folder)


def compile_refgen(root: Path = ROOT) -> None:
    """As pip did for the peers, whatever PYTHONDONTWRITEBYTECODE says."""
    compileall.compile_dir(root / "refgen", quiet=1)
