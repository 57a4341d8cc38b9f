"""Words and their marks as HTML. All text is escaped here."""

import re
from dataclasses import replace
from itertools import groupby

from markupsafe import Markup, escape

from refgen.markup.colours import hues
from refgen.markup.medium import Medium, term_id
from refgen.markup.widths import prose_table_fit
from refgen.values.rich import Element, RichText, Words

_EMPTY = ("br", "hr")
_RANGE = re.compile(r"(?<![\w#–-])\d{1,4}[–-]\d{1,4}(?![\w–-])")


def words_html(words: Words | Element, medium: Medium) -> Markup:
    if isinstance(words, RichText):
        words = words.words
    if isinstance(words, str):
        return (
            _unbroken(words) if " " in words and ("–" in words or "-" in words) else escape(words)
        )
    if isinstance(words, Element):
        return Markup(_element(words, medium))
    html = [str(words_html(piece, medium)) for piece in words]
    for at, piece in enumerate(words if medium.web else ()):
        if isinstance(piece, Element) and piece.tag == "term":
            _hold_punctuation(html, at)
    for at, piece in enumerate(words):
        if isinstance(piece, Element) and piece.tag == "icon":
            _hold_icon(html, at)
    return Markup("".join(html))


def _unbroken(words: str) -> Markup:
    """A line may break after a dash, which would cut a range in two."""
    return Markup(_RANGE.sub(r'<span class="range">\g<0></span>', str(escape(words))))


def still_html(words: Words, medium: Medium) -> Markup:
    """For words that are themselves in a link or on a button, and so can hold neither."""
    return words_html(_still(words), medium)


def _still(words: Words) -> Words:
    words = getattr(words, "words", words)
    if isinstance(words, str):
        return words
    pieces: list[str | Element] = []
    for piece in words:
        if isinstance(piece, str) or not piece.children:
            pieces.append(piece)
        elif piece.tag == "ul":  # nor a list
            pieces += [p for li in piece.children for p in (Element("br"), *_still((li,)))]
        elif piece.tag in ("term", "pasted-link", "li"):
            inner = _still(piece.children)
            pieces += [inner] if isinstance(inner, str) else inner
        else:
            pieces.append(piece._replace(children=_still(piece.children)))
    return tuple(pieces[pieces[0] == Element("br") :])


def _hold_punctuation(html: list[str], at: int) -> None:
    """A browser may break the line on either side of a button, even inside brackets."""
    before, after = "".join(html[max(0, at - 1) : at]), "".join(html[at + 1 : at + 2])
    opening = before[len(before.rstrip("([“‘")) :]
    closing = after[: len(after) - len(after.lstrip(")]”’.,;:!?"))]
    if opening:
        html[at - 1] = before.removesuffix(opening)
    if closing:
        html[at + 1] = after.removeprefix(closing)
    if opening or closing:
        html[at] = f'<span class="whole">{opening}{html[at]}{closing}</span>'


def _hold_icon(html: list[str], at: int) -> None:
    """No line breaks in "2 :coin:", or between the icon and its name in "Hill, :wood: Woods"."""
    before, after = "".join(html[max(0, at - 1) : at]), "".join(html[at + 1 : at + 2])
    if count := re.search(r"(?<!\S)[0-9]{1,3} $", before[-5:]):
        html[at - 1] = before.removesuffix(count[0])
        html[at] = f'<span class="with-icon">{count[0]}{html[at]}</span>'
    elif before.endswith(", ") and (name := re.match(r" [^\s<]+", after)):
        html[at + 1] = after.removeprefix(name[0])
        html[at] = f'<span class="with-icon">{html[at]}{name[0]}</span>'


def plain(words: Words | Element) -> str:
    """The text alone, without note marks."""
    if isinstance(words, Element):
        return "" if words.tag == "mark" else plain(words.children)
    return words if isinstance(words, str) else "".join(map(plain, words))


def _holds_a_link(piece: str | Element) -> bool:
    if isinstance(piece, str):
        return False
    return piece.tag in ("mark", "section") or any(map(_holds_a_link, piece.children))


def _element(element: Element, medium: Medium) -> str:
    tag, target = element.tag, element.target
    if tag in _EMPTY:
        return f"<{tag}>"
    if tag in ("image", "icon"):
        source = escape(medium.picture(target))
        text = escape(plain(element) or medium.game.language.say("Picture"))
        side, width = element.look or ("", "")
        classes, style = f"{tag} {side}".strip(), width and f' style="width:{escape(width)}"'
        return f'<img class="{classes}" src="{source}" alt="{text}"{style}>'
    if tag == "link" and any(map(_holds_a_link, element.children)):
        # A browser ends one link where another starts, and would take a mark for a plain sign.
        return "".join(
            words_html(tuple(run) if nests else Element(tag, tuple(run), target), medium)
            for nests, run in groupby(element.children, _holds_a_link)
        )
    if tag == "link" and medium.links_terms:
        # Nor can a term be a link there.
        medium = replace(medium, links_terms=False)
    inner = words_html(element.children, medium)
    match tag:
        case "value" | "ref" | "label" | "pill":
            return f'<span class="{tag}">{inner}</span>'
        case "mark":
            address = target if "#" in target else f"#{target}"
            return f'<sup class="mark"><a href="{escape(address)}">{inner}</a></sup>'
        case "term" if medium.links_terms:
            return f'<a class="term" href="{escape(medium.glossary_entry(target))}">{inner}</a>'
        case "term" if medium.web:
            medium.terms[target] = None
            return f'<button class="term" popovertarget="{term_id(target)}">{inner}</button>'
        case "term":
            return f'<i class="term">{inner}</i>'
        case "colour" | "tint":
            return f'<span class="{tag}" style="{hues(target)}">{inner}</span>'
        case "link" | "pasted-link" | "section":
            leads = {
                "link": medium.link,
                "pasted-link": medium.live_link,
                "section": medium.section,
            }
            address = leads[tag](target)
            return f'<a href="{escape(address)}">{inner}</a>' if address else inner
        case "table" if medium.web:
            fit = prose_table_fit(element, medium.game)
            box = f'<div class="scroll{fit.classes}" style="{fit.style}" tabindex="0">'
            return f"{box}<table>{inner}</table></div>"
        case "table":
            return f'<div class="scroll"><table>{inner}</table></div>'
        case "box":
            return f'<div class="box {target}" role="note">{inner}</div>'
        case "ol" if element.look:
            (letter,) = element.look
            case = "capitals" if letter.isupper() else "small-letters"
            return f'<ol class="{case}" type="{letter}" start="{escape(target)}">{inner}</ol>'
        case "ol" if target:
            return f'<ol start="{escape(target)}">{inner}</ol>'
        case "th" | "td":
            return f'<{tag} class="{escape(target or "text")}">{inner or "–"}</{tag}>'
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            tag = f"h{min(6, max(0, int(tag[1]) - 2) + medium.heading_level)}"
    return f"<{tag}>{inner}</{tag}>"
