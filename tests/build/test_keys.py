"""Whatever is kept from an earlier build must notice a changed catalogue."""

import refgen
from refgen.build.keys import code_key, site_key
from refgen.build.printing import print_jobs
from refgen.build.serve.preview import Preview
from refgen.loader.game import load_game
from tests.support import HEAD, write_game

RULES = "rules: {bonus: {outputs: {total: integer}, modifiers: [{add: 1}]}}"


def translate(project, english, own):
    po = f'msgid "{english}"\nmsgstr "{own}"\n'
    files = {"game.yaml": f"{HEAD}language: de\n", "translations/de.po": po}
    return write_game(project, RULES, files)


def test_the_sites_key(tmp_path):
    (tmp_path / "translations").mkdir()
    before = site_key(tmp_path)
    (tmp_path / "translations/de.po").write_text("# New")
    assert site_key(tmp_path) != before


def test_the_key_of_the_code(tmp_path, monkeypatch):
    monkeypatch.setattr(refgen, "__file__", str(tmp_path / "__init__.py"))
    keys = {code_key.__wrapped__()}
    for name in ("refgen.pot", "de.po"):
        (tmp_path / name).write_text("# New")
        keys.add(code_key.__wrapped__())
    assert len(keys) == 3


def test_the_keys_of_print_jobs(tmp_path):
    games = [load_game(translate(tmp_path, "Chance", own)) for own in ("Glück", "Zufall", "Glück")]
    first, other, again = ({job.key for job in print_jobs(game, "", {})} for game in games)
    assert (first & other, first) == (set(), again)


def test_the_previews_cards(tmp_path):
    preview = Preview(tmp_path / "content", tmp_path, False)
    for own in ("Immer", "Stets"):
        preview.refresh([translate(tmp_path, "Always", own).resolve()], lambda: None)
        assert own.encode() in preview.file("demo/bonus.html")
