"""The small games that are rebuilt for each change, and what a player reads on their pages."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.templates import Templates
from refgen.model.game import SiteSettings
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from refgen.web.games import GamePages
from tests.present.calculators.forms import SAMPLE
from tests.support import write_game
from tests.verify import shapes, showcase

GAMES = {
    "showcase": (showcase.RULES, showcase.FILES),
    "shapes": (shapes.RULES, shapes.FILES),
    "calculators": (SAMPLE, {}),
    "corners": (Path(__file__).with_name("corners.yaml").read_text("utf-8"), {}),
}
# Elements that part words or change their sense, and attributes that are read out or place a cell.
_TELLING = "td, th, tr, li, p, br, h1, h2, h3, h4, option, label, text, s, sup, img, svg, ol, input"
_ATTRIBUTES = ("colspan", "rowspan", "start", "alt", "aria-label", "checked", "selected")

Pages = dict[str, bytes]


def write_games(project: Path) -> None:
    for id, (rules, files) in GAMES.items():
        write_game(project, rules, files, id)


def build(project: Path, id: str) -> Pages:
    templates, problems = Templates(project), Problems()
    templates.environment.bytecode_cache = FileSystemBytecodeCache(str(project))
    engine = Engine(load_game(project / "content" / id))
    files = GamePages(engine, templates, SiteSettings(), False, problems).files()
    problems.raise_errors()
    return {path: data for path, data in files.items() if path.endswith(".html")}


def verifies(project: Path, id: str, pages: Pages) -> bool:
    problems = Problems()
    verifier = GameVerifier(Engine(load_game(project / "content" / id)), problems, project)
    for path, page in pages.items():
        verifier.page(path, page)
    return not problems.error_count


def reading(page: bytes) -> str:
    """The words in their cells and lines, without colours, sizes, classes or coordinates."""
    tree = LexborHTMLParser(page)
    tree.strip_tags(["style"])
    for node in tree.css(_TELLING):
        told = [f"{name}={node.attrs[name]}" for name in _ATTRIBUTES if name in node.attrs]
        node.insert_before(f" [{' '.join([node.tag, *told])}] ")
    return " ".join(tree.text().split())
