"""A message that is put together at run time would escape the catalogue, and stay English."""

from io import BytesIO

from babel.messages.pofile import read_po

from refgen.language.catalogue import Language
from tools.make_catalogue import CATALOGUE
from tools.mutants import games


def test_every_message_that_reaches_a_page_is_in_the_catalogue(tmp_path, monkeypatch):
    said, pattern, count = set(), Language.pattern, Language.count

    def noting_pattern(language, english):
        said.add(english)
        return pattern(language, english)

    def noting_count(language, one, many, number, /, **values):
        said.add((one, many))
        return count(language, one, many, number, **values)

    monkeypatch.setattr(Language, "pattern", noting_pattern)
    monkeypatch.setattr(Language, "count", noting_count)
    games.write_games(tmp_path)
    for id in games.GAMES:
        games.build(tmp_path, id)
    assert len(said) > 50
    assert said - {entry.id for entry in read_po(BytesIO(CATALOGUE.read_bytes()))} == set()
