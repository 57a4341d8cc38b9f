"""Which code is changed, and which tests answer for what `verify` cannot see in it."""

_CALCULATORS = ["present/calculators"]
_BLOCKS = ["present/test_blocks.py", "present/test_tables.py", "present/test_shapes.py"]
_RICH = ["values/test_rich.py"]
_DIAGRAMS = ["present/test_diagrams.py"]
_WALKS = ["engine/test_trace.py", "engine/test_modifiers.py", "present/test_blocks.py"]
_FIXED_WORDS = "language/test_messages.py"

# A module goes by the longest of these names that it starts with.
TESTS = {
    "plan": ["plan", *_BLOCKS],
    "plan.calculators": _CALCULATORS,
    "plan.fingerprints": ["plan/test_fingerprint_format.py", "plan/test_fingerprints.py"],
    "plan.index": ["plan/test_index.py"],
    "plan.labels": ["plan/test_labels.py", *_BLOCKS],
    "plan.notes": ["plan/test_notes.py", *_BLOCKS],
    "plan.steps": ["plan/test_steps.py", *_BLOCKS],
    "plan.tables": _BLOCKS,
    "language": ["language/test_spelling.py", "language/test_catalogue.py", *_RICH, *_BLOCKS],
    "values.rich": [*_RICH, *_BLOCKS],
    "loader.conditions": _BLOCKS,
    "engine.account": _WALKS,
    "engine.modifiers": _WALKS,
    "engine.tables": ["engine/test_tables.py", *_WALKS],
    "engine.narrator": _WALKS,
    "engine.wording": _WALKS,
    "engine.moves.captions": _DIAGRAMS,
    "engine.moves.result": [*_DIAGRAMS, "engine/moves"],
    "present": _BLOCKS,
    "present.calculators": _CALCULATORS,
    "present.diagrams": _DIAGRAMS,
    "markup": ["markup", *_BLOCKS],
}
# Too slow to run for each change.
LEFT_OUT = "up_to_date or looks_only_for_messages or first_release_built or hold_no_code"


def tests_for(module: str) -> list[str]:
    """Empty for a module that is not changed."""
    names = [name for name in TESTS if f"{module}.".startswith(f"refgen.{name}.")]
    paths = [*TESTS[max(names, key=len)], _FIXED_WORDS] if names else []
    return [f"tests/{path}" for path in paths]
