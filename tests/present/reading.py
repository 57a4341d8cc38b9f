"""Cards as plain rows and lines, for comparing with what a player should read."""

from refgen.engine import Engine
from refgen.present.cards import present_card
from refgen.present.printed import CellTable, ItemList, Paragraph, Sentence
from refgen.problems import Problems
from refgen.values.rich import Element
from tests.support import game_model


def words(node):
    node = getattr(node, "words", node)
    if isinstance(node, Element) and node.tag in ("icon", "br", "li"):
        return {"icon": ":{}:", "br": " / ", "li": " • {}"}[node.tag].format(words(node.children))
    if isinstance(node, Element):
        return ("^" if node.tag == "mark" else "") + words(node.children)
    return node.replace("\xa0", " ") if isinstance(node, str) else "".join(map(words, node))


def lines(part):
    match part:
        case CellTable():
            return [" | ".join(words(c.words) for c in row) for row in (*part.head, *part.rows())]
        case ItemList():
            return [f"{'  ' * i.depth}{i.lead or '-'} {words(i.words)}" for i in part.items]
        case Sentence():
            return [words(part.words)]
        case Paragraph():
            return [words(part.element)]


def headers(rows):
    return [words(cell) for row in rows for cell in row if cell.header]


def printed(tmp_path, rules, card=None, sheet=None):
    """The lines of a card (the first, unless one is named), with its sections' titles."""
    game, problems = game_model(tmp_path, rules), Problems()
    chosen = game.cards[card] if card else next(iter(game.cards.values()))
    shown = present_card(Engine(game), chosen, problems, game.sheets.get(sheet), calculators=False)
    found = [f"! {problem.message}" for problem in problems]
    for section in shown.sections:
        found += [f"# {section.title}"] * bool(section.title)
        found += [line for part in section.parts for line in lines(part)]
    return found
