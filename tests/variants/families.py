"""A small game with two variants and a translation."""

import json
import re
from io import BytesIO

from babel.messages.pofile import read_po, write_po
from selectolax.lexbor import LexborHTMLParser

from tests.support import run, write_game

RULES = """\
values: {bonus: 1, reach: 4}
rules:
  fate:
    title: Fate
    inputs: {roll: integer}
    outputs: {lost: {type: 0..2, unit: steps}}
    table: |
      roll | lost
      ≤3   | 0
      4-6  | 1
      7+   | 2
  shot:
    text: Add {{ bonus }} to the die.
    inputs: {die: d6}
    outputs: {lost: 0..2}
    formula: lost = fate(roll=die + bonus)
    examples:
      - {given: {die: 1}, expect: {lost: 0}}
cards:
  firing: {body: [{rule: shot}, {rule: fate}, {odds: {rule: shot, title: Odds, show: lost}}]}
  moving: {body: ["Move {{ reach }} hexes."]}
  mishaps: {body: [Oh dear.]}
sheets:
  front: {cards: [firing, moving, mishaps]}
"""
VARIANTS = """\
variants:
  second:
    title: Second edition
    rules:
      fate: {table: second.csv}
    remove: {cards: [mishaps]}
  club:
    title: Club rules
    from: second
    values:
      bonus: 2
      reach: 6
"""
SECOND = "roll,lost\n≤4,0\n5-6,1\n7+,2\n"
WORDS = {
    "Fate": "Schicksal",
    "Add {{ bonus }} to the die.": "Addiere {{ bonus }} zum Würfel.",
    "Move {{ reach }} hexes.": "Ziehe {{ reach }} Felder.",
    "Club rules": "Vereinsregeln",
}


def po(words):
    quoted = ([json.dumps(each, ensure_ascii=False) for each in pair] for pair in words.items())
    return "".join(f"msgid {source}\nmsgstr {own}\n\n" for source, own in quoted)


def write_family(project, rules=RULES, variants=VARIANTS, words=WORDS, more=None):
    files = {"variants.yaml": variants, "second.csv": SECOND}
    files |= {"translations/de.po": po(words)} if words else {}
    return write_game(project, rules, files | (more or {}))


def command(project, *words):
    return run(*words, "--content", project / "content")


def problems_of(project, *more):
    """Each as its file's name, its line and its message."""
    found = json.loads(command(project, "check", "--json", *more).stdout)["problems"]
    return [(re.split(r"[/\\]", p["file"])[-1], p["line"], p["message"]) for p in found]


def page(project, path):
    return LexborHTMLParser((project / "site" / path).read_text("utf-8"))


def words_on(project, path, selector="article", forms=False):
    html = page(project, path)
    html.strip_tags(["style"] if forms else ["style", "form"])
    return " ".join(" ".join(node.text(separator=" ") for node in html.css(selector)).split())


def fill_in(file, translate):
    """Translates every empty entry of a file that `refgen translate` wrote."""
    catalogue, text = read_po(BytesIO(file.read_bytes())), BytesIO()
    for entry in (entry for entry in catalogue if entry.id):
        if entry.pluralizable and not any(entry.string):
            forms = [*map(translate, entry.id)]
            entry.string = (*forms, *forms[-1:] * 6)[: catalogue.num_plurals]
        entry.string = entry.string or translate(entry.id)
    write_po(text, catalogue)
    file.write_bytes(text.getvalue())


_KEPT = re.compile(
    r"(\{\{.*?\}\}|\{[^{}]*\}|\[\[[^]|]*\||\[\[[^]|]*\]\]|\^[\w-]+|:[a-z][\w-]*:|§ ?[\w.]+"
    r"|\]\([^)]*\)|<[^<> ]*>|^:::.*|^ *[A-Za-z]\. )",
    re.MULTILINE,
)


def disguiser(alphabet):
    """Translates letter for letter, and leaves what a translation must keep."""
    latin = "abcdefghijklmnopqrstuvwxyz"
    letters = str.maketrans(latin + latin.upper(), alphabet + alphabet.upper())

    def disguised(text):
        text = re.sub(r"\[\[([^]|]*)\]\]", r"[[\1|\1]]", text)
        return "".join(
            p if n % 2 else p.translate(letters) for n, p in enumerate(_KEPT.split(text))
        )

    return disguised
