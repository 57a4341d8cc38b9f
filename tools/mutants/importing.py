"""Imports refgen anew from compiled code, with one module changed. No file is written."""

import sys
from functools import cache
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType

from tools.mutants.changes import Change, changed_tree

ROOT = Path(__file__).resolve().parents[2]


@cache
def modules() -> dict[str, Path]:
    files = sorted((ROOT / "refgen").rglob("*.py"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return {name.removesuffix(".__init__"): file for name, file in zip(names, files, strict=True)}


@cache
def source(module: str) -> str:
    return modules()[module].read_text("utf-8")


@cache
def compiled(module: str) -> CodeType:
    return compile(source(module), modules()[module], "exec")


class _Loader(SourceFileLoader):
    change: Change | None = None

    def get_code(self, fullname: str) -> CodeType:
        if self.change and self.change.module == fullname:
            return compile(changed_tree(source(fullname), self.change), self.path, "exec")
        return compiled(fullname)


class _Finder(MetaPathFinder):
    def find_spec(self, name, path, target=None) -> ModuleSpec | None:
        if name not in modules():
            return None
        spec = PathFinder.find_spec(name, path or [str(ROOT)])
        spec.loader = _Loader(name, spec.origin)
        return spec


def start_afresh(change: Change | None = None) -> None:
    """Forgets refgen, and all that holds parts of it. The libraries stay imported."""
    for name in list(sys.modules):
        if name.partition(".")[0] in ("refgen", "tests") or name == "tools.mutants.games":
            del sys.modules[name]
    vars(sys.modules["tools.mutants"]).pop("games", None)
    _Loader.change = change
    sys.meta_path[:] = [_Finder(), *(f for f in sys.meta_path if not isinstance(f, _Finder))]
