"""The Jinja environment: a project's own templates first, then the packaged ones."""

import re
import traceback
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from refgen import bundled
from refgen.language.catalogue import ENGLISH, Language
from refgen.language.direction import ISOLATE, isolated
from refgen.markup.capitals import codes_as_typed
from refgen.markup.colours import chart_paints, hues, shades
from refgen.markup.medium import Medium, entry_id
from refgen.markup.widths import table_fit
from refgen.markup.words import still_html, words_html
from refgen.present.printed import PrintedCard
from refgen.problems import Fault, Place, counted
from refgen.source.files import Folder, read_text
from refgen.values.rich import RichText

CUSTOM_CSS = "custom.css"
# An override reaches the template that it replaces under this prefix.
PACKAGED = "refgen/"


def _cell_style(classes: str, share: int) -> str:
    """For classes that name a colour or an anchor, as "tint hue-ad2a22 at-2-5-1" does."""
    styles = [hues(f"#{colour}") for colour in re.findall(r"\bhue-(\w+)", classes)]
    styles += [f"anchor-name:--{name}" for name in re.findall(r"\bat-[\d-]+", classes)]
    return ";".join([*styles, f"width:{share}%"] if share else styles)


def directed(page: str, right_to_left: bool) -> bytes:
    """A web page as it is saved. Its direction is set here, for a project's own frame too."""
    if right_to_left:
        page = re.sub(r"<html\b(?![^>]* dir=)", '<html dir="rtl"', isolated(page, ISOLATE), count=1)
    return page.encode()


class _Compiled(jinja2.BytecodeCache):
    """Jinja takes longer to compile its templates than to render a small game with them."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _Compiled()


class Templates:
    def __init__(self, project: Path) -> None:
        self.project = project
        self._medium: Medium | None = None
        packaged, own = Folder(bundled.TEMPLATES), Folder(project / "templates")
        self._own, self.has_own = own.files, bool(own.files)
        self._folders = dict.fromkeys(packaged.files, packaged) | dict.fromkeys(own.files, own)
        self._folders |= {PACKAGED + name: packaged for name in packaged.files}
        self.environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_COMPILED,
        )
        self.environment.filters |= {"words": words_html, "shades": shades, "address": quote}
        self.environment.filters |= {"counted": counted, "anchor": entry_id}
        self.environment.filters |= {
            "still": self._still,
            "tinted": partial(_cell_style, share=0),
            "cell_style": _cell_style,
            "chart_paints": chart_paints,
            "as_title": self._as_title,
        }
        self.environment.globals["table_fit"] = table_fit
        # For copies of the first release's print/foot.html.
        self.environment.globals["phrases"] = {"FINGERPRINT": "Data"}

    def _still(self, words: str) -> str:
        """Takes no medium, since the released macro for calculators is given none."""
        if isinstance(words, RichText) and self._medium:
            return still_html(words, self._medium)
        return words

    def _as_title(self, words: str) -> str:
        return codes_as_typed(words, self._medium.game) if self._medium else words

    def path(self, name: str) -> Path | None:
        folder = self._folders.get(name)
        return folder.find(name.removeprefix(PACKAGED)) if folder else None

    def is_own(self, name: str) -> bool:
        """Whether the project has this template."""
        return name in self._own

    def under(self, prefix: str) -> dict[str, Path]:
        """The files whose names start so, by the rest of their names."""
        found = {n: self._folders[n] for n in sorted(self._folders) if not n.startswith(PACKAGED)}
        return {n.removeprefix(prefix): found[n].find(n) for n in found if n.startswith(prefix)}

    def text(self, name: str) -> str:
        """A file such as a style sheet, as it is written; empty when there is none."""
        path = self.path(name)
        return str(read_text(path)) if path else ""

    def _load(self, name: str) -> tuple[str, str, None] | None:
        path = self.path(name)
        return (self.text(name), str(path), None) if path else None

    def render(self, name: str, /, words: Language = ENGLISH, **context: Any) -> Markup:
        context |= {"say": words.say, "count": words.count}
        self._medium = context.get("medium")
        try:
            return Markup(self.environment.get_template(name).render(context))
        except Fault:
            raise
        except Exception as error:
            # A template may fail in any way that Python can; Jinja puts its line in the traceback.
            known = {str(self.path(name)) for name in self._folders}
            frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in known]
            if not frames:
                raise
            file = read_text(Path(frames[-1].filename)).place.file
            place = Place(file, frames[-1].lineno or 1)
            cause = getattr(error, "message", None) or error
            if isinstance(error, jinja2.TemplateNotFound):
                cause = f"there is no template '{error.name}'"
            raise Fault(place, "template", f"This template fails: {cause}") from error

    def card(self, card: PrintedCard, medium: Medium) -> Markup:
        return self.render("card.html", medium.game.language, card=card, medium=medium)
