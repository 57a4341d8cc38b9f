"""The fixed words that come with refgen, in the languages that it has them in.

Each is kept as a gettext file, which `make catalogue` compiles to the JSON that is read here:
loading Babel would take a quarter of the time that `refgen eval` has to start.
"""

import json
from functools import cache
from pathlib import Path

from refgen.language.catalogue import ENGLISH, Language

FOLDER = Path(__file__).with_name("translations")
TEMPLATE = Path(__file__).with_name("refgen.pot")


@cache
def shipped(tag: str) -> Language:
    """de-AT has those of de. A language that has none is English."""
    file = FOLDER / f"{tag.partition('-')[0].lower()}.json"
    if not file.is_file():
        return ENGLISH
    data = json.loads(file.read_bytes())
    return Language({k: tuple(forms) for k, forms in data["words"].items()}, data["plural"])
