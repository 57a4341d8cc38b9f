"""Markdown as refgen reads it: CommonMark with tables, attributes, boxes and lettered lists."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

BOXES = ("note", "warning")
PILL = "pill"
SIDES = ("left", "right", "centre")
_TITLED_BOX = re.compile(rf"^([ >]*)(:::+ *(?:{'|'.join(BOXES)})) +(\S.*?) *$", re.MULTILINE)
_LETTERED = re.compile(r"([ >]*)([A-Za-z])[.)] +\S")


def tokens_of(markdown: str, phrase: bool) -> list[Token]:
    """A `phrase` has no paragraphs or lists."""
    # Most text needs no plugin, and is spared the time that they take to load.
    parser = _parser(extended=any(sign in markdown for sign in ("]{", "){", ":::")))
    if phrase:
        tokens = parser.parseInline(markdown)
    else:
        tokens = _with_lettered_lists(_TITLED_BOX.sub(r"\1\2\n\1**\3**\n\1", markdown), parser)
    if "){" in markdown:
        _put_side_pictures_first(tokens)
    return _without_empty_heads(tokens) if "|" in markdown else tokens


@cache
def _parser(extended: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    if extended:
        from mdit_py_plugins.attrs import attrs_plugin
        from mdit_py_plugins.container import container_plugin

        parser.use(attrs_plugin, after=["image"], spans=True, allowed=["class", "width"])
        for name in BOXES:
            parser.use(container_plugin, name)
    return parser


def _with_lettered_lists(markdown: str, parser: MarkdownIt) -> list[Token]:
    """Each letter is read as the number 1, and its list is then told that it has letters.

    It takes two letters in order to make a list, so that "A. Smith wrote this" stays a sentence.
    """
    lines = markdown.split("\n")
    runs: list[dict[int, str]] = []
    latest: dict[str, dict[int, str]] = {}
    for number, line in enumerate(lines):
        if found := _LETTERED.match(line):
            indent, letter = found.groups()
            run = latest.get(indent)
            if not run or ord(letter) != ord(next(reversed(run.values()))) + 1:
                run = latest[indent] = {}
                runs.append(run)
            run[number] = letter
    runs = [run for run in runs if len(run) > 1]
    while True:
        numbered = lines.copy()
        for number, letter in (item for run in runs for item in run.items()):
            numbered[number] = lines[number].replace(letter, "1", 1)
        tokens = parser.parse("\n".join(numbered))
        lists = {t.map[0]: t for t in tokens if t.type == "ordered_list_open" and t.map}
        items = {t.map[0] for t in tokens if t.type == "list_item_open" and t.map}
        # Such lines may lie in a block of code, where they must stay as they were.
        sound = [run for run in runs if run.keys() <= items and min(run) in lists]
        if len(sound) == len(runs):
            break
        runs = sound
    for number, letter in (item for run in runs for item in run.items() if item[0] in lists):
        first = "A" if letter.isupper() else "a"
        lists[number].attrs |= {"type": first, "start": ord(letter) - ord(first) + 1}
    return tokens


def _put_side_pictures_first(tokens: list[Token]) -> None:
    """A picture stands beside its whole paragraph. From mid-line, WeasyPrint lays it over words."""

    def is_in_the_line(token: Token) -> bool:
        classes = str(token.attrs.get("class", "")).split()
        return token.type != "image" or not {"left", "right"}.intersection(classes)

    for token in tokens:
        if token.children:
            token.children.sort(key=is_in_the_line)


def _without_empty_heads(tokens: list[Token]) -> list[Token]:
    """A Markdown table must have a header, so one that is not wanted is left empty."""
    kept: list[Token] = []
    start = 0
    for token, following in zip(tokens, tokens[1:] + tokens[:1], strict=True):
        start = len(kept) if token.type == "thead_open" else start
        kept.append(token)
        has_body = token.type == "thead_close" and following.type == "tbody_open"
        if has_body and not any(each.content for each in kept[start:]):
            del kept[start:]
    return kept


def classes_of(node: SyntaxTreeNode) -> list[str]:
    return str(node.attrs.get("class", "")).lower().split()


def colour_name(span: SyntaxTreeNode) -> str:
    """Empty for a pill that has no colour of its own."""
    return next((name for name in classes_of(span) if name != PILL), "")
