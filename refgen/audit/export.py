"""Writes a game for other programs, without touching any file that it did not write."""

import json
import os
from collections import Counter
from pathlib import Path

from refgen.audit.rules_json import rules_json
from refgen.audit.spreadsheet import table_csv
from refgen.audit.vectors import vectors
from refgen.engine import Engine
from refgen.model.rules import Table
from refgen.output.hashes import file_hash
from refgen.problems import Fault, Problems, whole_file
from refgen.source.files import Folder, read_bytes
from refgen.source.saving import save

# Holds the hash of each file of the last export.
RECORD = ".refgen-export"


def export(engine: Engine, out: Path, most_vectors: int) -> Counter[str]:
    """Write the files, and count the tables and vectors in them."""
    files = {"rules.json": _json(rules_json(engine))}
    counts = Counter[str]()
    for name, rule in engine.game.rules.items():
        if isinstance(rule.body, Table):
            files[f"tables/{name}.csv"] = table_csv(rule, rule.body)
            counts["table"] += 1
        if lines := vectors(engine, rule, most_vectors):
            files[f"vectors/{name}.jsonl"] = "".join(lines).encode()
            counts["vector"] += len(lines)
    _write(out, engine.game.id, files)
    return counts


def _json(data: object) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def _write(out: Path, game: str, files: dict[str, bytes]) -> None:
    own, problems = _own_files(out, game), Problems()
    message = (
        "Export did not write this, or it has been changed since. "
        "Move it, or choose another folder with --out."
    )
    for name, data in files.items():
        file, folder = out / name, (out / name).parent
        if name not in own and os.path.lexists(file) and not _holds(file, data):
            problems.error(whole_file(file), "file", message)
        if folder != out and (folder.is_symlink() or (folder.exists() and not folder.is_dir())):
            problems.error(whole_file(folder), "file", message)
    problems.raise_errors()
    for name in own - files.keys():
        (out / name).unlink()
    record = {"game": game, "files": {n: file_hash(data) for n, data in files.items()}}
    for name, data in (*files.items(), (RECORD, _json(record))):
        save(out / name, data)


def _holds(file: Path, data: bytes) -> bool:
    return file.is_file() and not file.is_symlink() and file.read_bytes() == data


def _own_files(out: Path, game: str) -> set[str]:
    """The files that the last export wrote here, and that are still as it left them."""
    path = out / RECORD
    if not os.path.lexists(path):
        return set()
    try:
        record = {} if path.is_symlink() else json.loads(read_bytes(path))
        hashes, before = dict(record["files"]), record["game"]
    except (ValueError, TypeError, KeyError, RecursionError):
        message = "This is not the record of an export. Remove it, or choose another folder."
        raise Fault(whole_file(path), "file", message) from None
    if before != game:
        message = f"This folder holds the export of '{before}'. Choose another with --out."
        raise Fault(whole_file(out), "file", message)
    return {
        name
        for name, file in Folder(out).files.items()
        if name in hashes and file.is_file() and not file.is_symlink()
        if file_hash(file.read_bytes()) == hashes[name]
    }
