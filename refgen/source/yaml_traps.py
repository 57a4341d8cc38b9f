"""YAML's own traps, told in an author's words."""

import re
from typing import Any

import yaml

from refgen import limits
from refgen.problems import Fault, Place, Problems, SourceFile
from refgen.source.nodes import Node, Text, text_at

BARE = "YAML gives a bare '{}' at the start of a value its own meaning. Put the value in quotes."
COLON = "A ': ' inside a sentence makes YAML cut it in two. Put the sentence in quotes."
COMMA = (
    "Inside braces a comma ends the value, so '{}' was cut from what comes before it. "
    "Put the whole value in quotes."
)
FENCE = "This line is a Markdown fence, copied with the YAML. Remove it."
HASH = "A '#' after a space starts a YAML comment, so '{}' is dropped. Put the value in quotes."
TAB = "There is a tab on this line. YAML is indented with spaces only."
TOO_DEEP = f"This is nested over {limits.NESTING} levels deep."
UNUSED_ANCHOR = "YAML takes '&{}' for an anchor and drops it. If it is text, put it in quotes."

_BARE_START = re.compile(
    r"(?:^\s*-\s+|:\s+|[\[,]\s*)(\{\{|\[\[|[*@`%&!]|[>|](?![-+\d]?\s*(?:#|$))|[-?](?=\s|$))"
)
# Such as "[Optional] Roll again", which YAML takes for a list with something after it.
_BRACKETED_START = re.compile(r"(?:^\s*-\s+|:\s+)([\[{])[^\[\]{}]*[\]}]\s*[^\s#,\]}]")
_QUOTED = re.compile(r"""(?<![^\s\[{,])('[^']*'|"[^"]*")""")
_COLOUR = re.compile(r"\s+(#[0-9a-fA-F]{6})(?:\s+#.*|\s*)")


def explain(error: yaml.MarkedYAMLError, file: SourceFile) -> Fault:
    """The likely cause of a syntax error."""
    problem, context = error.problem or "", error.context or ""
    marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
    places = [Place(file, mark.line + 1, mark.column + 1) for mark in marks] or [Place(file)]
    place, line = places[0], places[0].excerpt[:1000]
    if "\t" in line[: place.column + 1] or "tab character" in problem:
        return Fault(place, "yaml", TAB)
    if "nesting depth" in problem:
        return Fault(place, "limit", TOO_DEEP)
    if "quoted scalar" in context:
        cause = "This quote is never closed."
        if "escape" in problem or "hex" in problem:
            cause = "A backslash is special inside double quotes. Use single quotes."
        return Fault(places[-1], "yaml", cause)
    if "mapping values are not allowed" in problem:
        before = line[: place.column - 1]
        cause = COLON if ": " in before else f"Check this line's indentation. {COLON}"
        return Fault(place, "yaml", cause)
    if line.lstrip().startswith("```"):
        return Fault(place, "yaml", FENCE)
    unquoted = _QUOTED.sub(lambda quote: "x" * len(quote[0]), line)
    # A mark further along the line than YAML got is not what stopped it.
    if (bare := _BARE_START.search(unquoted)) and bare.start(1) < place.column:
        return Fault(place._replace(column=bare.start(1) + 1), "yaml", BARE.format(bare[1]))
    if "flow" in context:
        cause = (
            "A bracket or brace here is not closed, or a value inside it holds one of "
            "{ } [ ] , : # and needs quotes."
        )
        return Fault(place if place.line == places[-1].line else places[-1], "yaml", cause)
    if "simple key" in context:
        return Fault(places[-1], "yaml", "This line needs a colon and a space after its key.")
    if bracketed := _BRACKETED_START.search(unquoted):
        return Fault(
            place._replace(column=bracketed.start(1) + 1), "yaml", BARE.format(bracketed[1])
        )
    if re.search(r"""(?:-|:)\s+(['"]).*\1\s*[^\s#]""", line):
        return Fault(place, "yaml", "A value that starts with a quote must be quoted as a whole.")
    return Fault(place, "yaml", f"YAML cannot read this ({problem}). Check the indentation.")


def past_comment(text: Text, end: Any, problems: Problems) -> Text:
    """The text, minding a '#' after it that is probably part of it and not a comment."""
    file = text.place.file
    line = file.lines[end.line] if end.line < len(file.lines) else ""
    if not text and (colour := _COLOUR.fullmatch(line, end.column)):
        return text_at(colour[1], Place(file, end.line + 1, colour.start(1) + 1))
    if line.startswith(" #", end.column):
        rest, place = line[end.column :].strip(), Place(file, end.line + 1, end.column + 2)
        if text and rest[1:2].isdigit():
            problems.error(place, "yaml", HASH.format(rest))
        elif " " in text or rest[1:2].isalnum():
            advice = " If it is a comment, put two spaces before it."
            problems.warn(place, "yaml", HASH.format(rest) + advice)
    return text


def check_escapes(text: Text) -> None:
    if re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff]", text):
        message = "A backslash inside double quotes made a control character. Use single quotes."
        raise Fault(text.place, "yaml", message)


def cut_entry(key: Text, value: Node) -> str | None:
    """What is wrong with an entry in braces that has no colon: its author meant something else."""
    end = key.place.column - 1 + len(key)
    if value != "" or key.place.excerpt[end : end + 80].lstrip("'\" ").startswith(":"):
        return None
    if re.match(r"\w+:\S", key):
        return f"'{key}' needs a space after its colon."
    return COMMA.format(key)
