"""The keys of format 1. The loader and `refgen schema` both read them from here."""

from dataclasses import replace

from refgen.source.shapes import NodeShape

TEXT = NodeShape("an entry", text=True)
TEXTS = NodeShape("a list", items=TEXT)
ONE_OR_MORE = NodeShape("a list", text=True, items=TEXT)
WORDS = NodeShape("a mapping", entries=TEXT)


def _word(*words: str) -> NodeShape:
    return NodeShape("a word", text=True, words=words)


FLAG = _word("yes", "no", "true", "false")

VALUE = NodeShape("a value", text=True)
VALUE.items = VALUE.entries = VALUE
VALUES = NodeShape("a mapping", entries=VALUE)

TAG = NodeShape(
    "a tag",
    text=True,
    keys={
        "label": (TEXT, "Its name in a diagram's key."),
        "draw": (TEXT, "ground, counter or marker."),
        "colour": (TEXT, "A palette name or '#rrggbb'."),
        "pattern": (TEXT, "For ground: dots, waves, hatch, cross, blocks, tufts or rings."),
        "symbol": (TEXT, "One or two letters on a counter or marker."),
    },
)
TAGS = NodeShape("a list of tags", items=TEXT, entries=TAG)

FACES = NodeShape("faces", text=True, items=TEXT, entries=TEXT)
TYPE = NodeShape("a type", text=True, items=TEXT)
TYPES = NodeShape("a mapping", entries=TYPE)
TYPE.keys = {
    "type": (TYPE, "yes/no, a range such as 0..16, number, text, a die, or a named type."),
    "choices": (NodeShape("choices", items=TEXT, entries=TEXT), "Ordered choices, with labels."),
    "ratios": (TEXTS, "Ordered choices that each stand for a ratio."),
    "bands": (TEXTS, "Ordered choices that each stand for their lowest number."),
    "fields": (TYPES, "The fields of a record."),
    "faces": (FACES, "The faces of a die, cup or deck: a range, a list, or each with its count."),
    "digits": (TEXTS, "The sides of each of some dice that are read as digits."),
    "order": (_word("ascending", "descending"), "Sorts the digits before they are read."),
    "hex_tags": (TAGS, "What a hex of this board may hold."),
    "side_tags": (TAGS, "What a hex side of this board may hold."),
    "label": (TEXT, "The name that readers see."),
    "unit": (ONE_OR_MORE, "The unit, or its singular and plural."),
    "default": (VALUE, "The value when none is given."),
    "signed": (FLAG, "yes prints +1."),
    "suffix": (TEXT, "Printed after the number, as in 4+."),
    "group": (TEXT, "A header that spans neighbouring outputs."),
    "labels": (WORDS, "Words for some values."),
    "common": (ONE_OR_MORE, "The values that calculators, look-ups and odds tables offer."),
    "also": (NodeShape("codes", items=TEXT, entries=TEXT), "Codes allowed beside the values."),
    "colours": (WORDS, "For some values, a palette name, '#rrggbb' or none."),
    "legend": (FLAG, "yes prints the codes, with a legend."),
}

CONSTANT = NodeShape(
    "a value",
    text=True,
    items=TEXT,
    keys={
        **TYPE.keys,
        "value": (VALUE, "The value itself."),
        "prose_only": (FLAG, "yes says that no rule is meant to use it."),
    },
    required=("value",),
)

_REF = (TEXT, "The rulebook's section number.")
_TITLE = (TEXT, "The title that readers see.")
_NOTES = (WORDS, "Notes, cited as ^name.")

MODIFIER = NodeShape(
    "a modifier",
    keys={
        "add": (TEXT, "A number, or the name of a one-output table."),
        "when": (TEXT, "The line counts only when this holds."),
        "per": (TEXT, "How many times it counts."),
        "text": (TEXT, "The printed line."),
        "group": (TEXT, "A heading for neighbouring lines."),
        "ref": _REF,
    },
    required=("add",),
)

STEP = NodeShape("a step")
STEPS = NodeShape("a list of steps", items=STEP)
STEP.keys = {
    "text": (TEXT, "The printed step."),
    "say": (TEXT, "The step's line in a trace; {{ }} may read the rule's variables."),
    "ref": _REF,
    "set": (TEXT, "Lines of name = expression."),
    "roll": (TEXT, "Lines of name = die, pool, successes, explode, draw or rule call."),
    "until": (TEXT, "Roll again until this holds."),
    "if": (TEXT, "A condition."),
    "then": (STEPS, "Steps for when it holds."),
    "else": (STEPS, "Steps for when it does not."),
    "each": (TEXT, "name in list."),
    "repeat": (TEXT, "The number of passes."),
    "while": (TEXT, "Tested before each pass."),
    "do": (STEPS, "The steps of each pass."),
    "break_if": (TEXT, "Leaves the loop."),
    "stop_if": (TEXT, "Ends the rule."),
}

FLOW_BOX = NodeShape(
    "a box",
    keys={
        "ask": (TEXT, "A question. Without if or on, the player answers it."),
        "text": (TEXT, "What to do."),
        "ref": _REF,
        "set": STEP.keys["set"],
        "roll": STEP.keys["roll"],
        "if": (TEXT, "A condition that chooses between yes and no."),
        "yes": (TEXT, "The box that a yes leads to."),
        "no": (TEXT, "The box that a no leads to."),
        "on": (TEXT, "The value that chooses among the arrows of go."),
        "go": (WORDS, "For each value or range, the box that it leads to."),
        "then": (TEXT, "The next box, where nothing is asked."),
    },
)

CLAUSE = NodeShape("a clause", required=("text",))
CLAUSES = NodeShape("a list of clauses", items=CLAUSE)
CLAUSE.keys = {
    "text": (TEXT, "The printed bullet."),
    "label": (TEXT, "A few words for traces and the keys of diagrams."),
    "ref": _REF,
    "group": (TEXT, "Lets a card print some of the clauses."),
    "when": (TEXT, "The clause applies only when this holds."),
    "longest": (TEXT, "The most hexes that a path may have."),
    "shortest": (TEXT, "With longest: a path may end once it has this many hexes."),
    "never": (TEXT, "A step for which this holds is barred."),
    "priority": (TEXT, "A step for which this holds has the next rank."),
    "off": (TEXT, "With priority: when a path may leave the board at this rank."),
    "end": (TEXT, "A path may end where this holds."),
    "never_end": (TEXT, "A path may not end where this holds."),
    "fact": (TEXT, "name = expression, for other clauses to read."),
    "cost": (TEXT, "The field of the option that each step under this clause adds to."),
    "add": (TEXT, "With cost: how much each step adds, if not 1."),
    "once": (FLAG, "With cost: yes counts it at most once on a path."),
    "clauses": (CLAUSES, "Clauses printed beneath this one."),
}

MOVE = NodeShape(
    "a move",
    keys={
        "from": (TEXT, "The input that holds the starting hex."),
        "toward": (TEXT, "The input that holds the goal, an edge or a hex, for diagrams."),
        "goal_label": (TEXT, "What diagrams call the edge that is the goal."),
        "let": (TEXT, "Lines of name = expression that clauses may read."),
        "clauses": (CLAUSES, "The clauses, in printed order."),
    },
    required=("from", "clauses"),
)

EXAMPLE = NodeShape(
    "an example",
    keys={
        "title": _TITLE,
        "given": (VALUES, "The inputs."),
        "rolls": (NodeShape("a list", items=ONE_OR_MORE), "Each throw, in order."),
        "expect": (VALUES, "Any of the outputs."),
        "odds": (
            NodeShape("a mapping", entries=WORDS),
            "The chances of any of an output's values.",
        ),
        "mean": (WORDS, "The means of any of the outputs."),
        "fails": (FLAG, "yes: the engine must refuse it."),
    },
)

_ROWS = NodeShape("a table", text=True, items=NodeShape("a row", text=True, items=TEXT))
_OTHERWISE = NodeShape("a mapping", text=True, entries=VALUE)
RULE = NodeShape(
    "a rule",
    keys={
        "title": _TITLE,
        "ref": _REF,
        "text": (TEXT, "Printed above the rule."),
        "inputs": (TYPES, "Names and their types."),
        "inputs_from": (ONE_OR_MORE, "Rules whose inputs this one adopts and passes on."),
        "outputs": (TYPES, "Names and their types."),
        "table": (_ROWS, "Rows of inputs and outputs, or a CSV file or workbook."),
        "grid": (_ROWS, "The first input down, the second across, or a CSV file or workbook."),
        "cells": (TEXT, "With grid: the input whose ranges are in the cells."),
        "match": (_word("one", "first"), "first lets the first matching row win."),
        "otherwise": (_OTHERWISE, "The outputs when no row matches, or refuse."),
        "blank": (TEXT, "What an empty output cell means."),
        "modifiers": (NodeShape("a list", items=MODIFIER), "Lines that are summed."),
        "limit": (TEXT, "The range that the sum is kept within."),
        "formula": (TEXT, "Lines of name = expression."),
        "steps": (STEPS, "A procedure."),
        "flow": (NodeShape("a mapping", entries=FLOW_BOX), "A flowchart's boxes, from its start."),
        "move": (MOVE, "Clauses that find the legal paths on a hex board."),
        "notes": _NOTES,
        "examples": (NodeShape("a list", items=EXAMPLE), "Cases that `refgen check` runs."),
    },
    required=("outputs",),
    required_unless="flow",
    one_of=("table", "grid", "modifiers", "formula", "steps", "flow", "move"),
)

# The keys of a rule that go only with some of its bodies.
BESIDE_BODY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("match", "otherwise", "blank"), ("table", "grid")),
    "limit": ("modifiers",),
    "cells": ("grid",),
}

_ASKS = {
    "rule": (TEXT, "The rule."),
    "title": _TITLE,
    "given": (VALUES, "Inputs that are held fixed."),
}
_OFFERS = {**_ASKS, "offer": (VALUES, "The values to offer for an input, in place of `common`.")}
SHAPES = {
    "chance": (FLAG, "no drops the Chance column, and yes keeps it."),
    "merge": (FLAG, "no keeps equal neighbouring rows apart."),
    "span": (FLAG, "yes makes one cell of equal neighbours in a row."),
    "sections": (TEXT, "The input that heads groups of rows."),
}
_CAPTION = {"caption": (TEXT, "Your own words for the case, in place of the list of inputs.")}
_TABULATES = {
    **_CAPTION,
    **_OFFERS,
    **SHAPES,
    "rows": (ONE_OR_MORE, "The inputs that run down."),
    "columns": (TEXT, "The input that runs across."),
    "show": (ONE_OR_MORE, "The outputs to show."),
}
_ODDS = {
    **_TABULATES,
    "chance": (TEXT, "Show the chance that this holds."),
    "mean": (TEXT, "Show this output's mean."),
}
_CALCULATOR = {
    **_OFFERS,
    "rule": (ONE_OR_MORE, "The rule, or several that share one form."),
    "show": _TABULATES["show"],
    "by_digit": (ONE_OR_MORE, "The inputs that have a row of buttons for each digit."),
    "diagram": (FLAG, "yes draws the board with each answer."),
}
_DIAGRAM = {
    **_ASKS,
    "example": (TEXT, "The title of the example whose inputs to use."),
    "path": (TEXTS, "A legal path to draw as an arrow."),
}
_CLAUSES = {"rule": _ASKS["rule"], "group": (TEXT, "The group to print.")}
_EXAMPLE = {"rule": _ASKS["rule"], "title": (TEXT, "The title of one of its examples."), **_CAPTION}


def _block(name: str, keys: dict[str, tuple[NodeShape, str]], *required: str) -> NodeShape:
    return NodeShape(name, keys=keys, required=("rule", *required))


BLOCK = NodeShape(
    "a block",
    text=True,
    keys={
        "text": (TEXT, "Markdown."),
        "heading": (TEXT, "A band inside the card."),
        "strip": (TEXTS, "A row of short facts."),
        "key": (TEXT, "The signs that all the diagrams of this move share."),
        "ref": _REF,
        "rule": (TEXT, "A rule's table, grid, list or procedure."),
        **SHAPES,
        "across": (TEXT, "The input of a table that runs along the top."),
        "given": (VALUES, "Print only a table's rows for these inputs."),
        "show": (ONE_OR_MORE, "Print only these outputs of a table."),
        "clauses": (_block("a clauses block", _CLAUSES, "group"), "Some of a move's clauses."),
        "flowchart": (_block("a flowchart", {"rule": _ASKS["rule"]}), "Steps, drawn as a chart."),
        "lookup": (_block("a lookup", _TABULATES, "rows"), "A table that the engine computes."),
        "odds": (_block("an odds table", _ODDS), "A table of exact odds."),
        "example": (_block("an example block", _EXAMPLE), "The engine's walk through a case."),
        "calculator": (_block("a calculator", _CALCULATOR), "A form on the web page."),
        "diagram": (_block("a diagram", _DIAGRAM), "A hex board with the engine's answer."),
        "terms": (ONE_OR_MORE, "Terms to define here, or all."),
        "rulings": (ONE_OR_MORE, "Rulings to print here, or all."),
    },
)

CARD = NodeShape(
    "a card",
    keys={
        "title": (ONE_OR_MORE, "The title, or several that share the band."),
        "ref": (ONE_OR_MORE, "The section number of each title."),
        "colour": (TEXT, "A palette name or '#rrggbb'."),
        "subtitle": (TEXT, "A line under the title, in the band."),
        "class": (ONE_OR_MORE, "Names by which your own CSS can pick this card."),
        "revision": (TEXT, "Printed in the title band."),
        "wide": (FLAG, "yes spans the columns of a sheet."),
        "notes": _NOTES,
        "body": (NodeShape("a list", text=True, items=BLOCK), "Text and blocks."),
    },
    required=("body",),
)

COLUMN = NodeShape(
    "a column",
    keys={
        "title": (TEXT, "The title over the column."),
        "width": (TEXT, "Its width in proportion to the others; 1 if not given."),
        "cards": (ONE_OR_MORE, "Its cards, from the top down."),
    },
    required=("cards",),
)
SHEET_ENTRY = NodeShape(
    "a band of columns",
    text=True,
    keys={"columns": (NodeShape("a list", items=COLUMN), "Up to six columns, side by side.")},
    required=("columns",),
)
PAPER = _word("a4", "letter", "a3", "a5", "legal", "tabloid")
THEME = NodeShape(
    "a theme",
    keys={
        "style": (_word("cards", "ledger", "compact"), "cards, ledger (serif, ruled) or compact."),
        "colour": (TEXT, "For the cards that name none: a palette name or '#rrggbb'."),
        "logo": (TEXT, "A picture for the first side and the site, or none."),
        "background": (TEXT, "A picture behind the cards, left out in mono, or none."),
        "capitals": (FLAG, "yes sets titles in capitals."),
    },
)

SHEET = NodeShape(
    "a sheet",
    keys={
        "title": _TITLE,
        "cards": (
            NodeShape("a list", items=SHEET_ENTRY),
            "Cards and bands of columns in order; new_page starts the next side.",
        ),
        "columns": (_word(*"123456"), "From 1 to 6."),
        "papers": (NodeShape("a list", text=True, items=PAPER), "The papers to print it on."),
        "mono": (FLAG, "no leaves out the editions in black."),
        "given": (VALUES, "Cuts down each table whose rule has one of these inputs."),
        "pages": (TEXT, "The most sides it may take."),
        "orientation": (_word("portrait", "landscape"), "portrait or landscape."),
        "type_size": (
            TEXT,
            "The largest type, in points. Without it, type grows to fill the sides.",
        ),
        "min_type_size": (TEXT, "The size that type never goes under, in points."),
        "large_print": (FLAG, "yes adds a large-print edition."),
        "theme": (THEME, "What differs from the game's theme."),
        "deck": (TEXT, "One card a piece: poker, tarot, a6, a5 or millimetres such as 60x90."),
        "backs": (WORDS, "In a deck, the card to print on each card's back."),
        "back_offset": (TEXTS, "In a deck, millimetres to move the backs right and down."),
        "bleed": (TEXT, "In a deck, millimetres of each card's colour beyond its cut."),
        "fold": (FLAG, "In a deck, yes prints each back beside its front, to fold over."),
    },
    required=("cards",),
)

RULING = NodeShape(
    "a ruling",
    text=True,
    keys={
        "text": (TEXT, "What to do, as cards print it."),
        "why": (TEXT, "The reasons, which only the site's page of rulings gives."),
    },
    required=("text",),
)

GAME_PART = NodeShape(
    "a game's file",
    keys={
        "types": (TYPES, "Named types."),
        "values": (NodeShape("a mapping", entries=CONSTANT), "Constants."),
        "rules": (NodeShape("a mapping", entries=RULE), "Rules."),
        "cards": (NodeShape("a mapping", entries=CARD), "Cards."),
        "sheets": (NodeShape("a mapping", entries=SHEET), "Printed sheets and decks."),
        "terms": (WORDS, "The glossary; cite a term as [[term]]."),
        "rulings": (
            NodeShape("a mapping", entries=RULING),
            "Readings of unclear rules, cited as ^name.",
        ),
        "sections": (WORDS, "Titles of rulebook sections that text cites with §."),
    },
)

_FACES = ("regular", "bold", "italic", "bold_italic", "heading")
FONTS = NodeShape(
    "fonts",
    keys=dict.fromkeys(
        _FACES, (TEXT, "A .ttf or .otf file in the game's folder, or FILE.ttc#NAME.")
    ),
)

_LANGUAGE = (TEXT, "A language tag, such as en or de.")
GAME = NodeShape(
    "a game.yaml",
    keys={
        "format": (_word("1"), "The format's version: 1."),
        "title": _TITLE,
        "summary": (TEXT, "One sentence for the home page."),
        "edition": (TEXT, "The edition of the rules."),
        "version": (TEXT, "The version of this reference."),
        "date": (TEXT, "Its date."),
        "credit": (TEXT, "Whose game it is."),
        "licence": (TEXT, "The licence of this reference."),
        "language": _LANGUAGE,
        "palette": (WORDS, "Colour names of your own, as '#rrggbb'."),
        "theme": (THEME, "How the sheets and the site look."),
        "fonts": (FONTS, "Fonts of your own."),
        **GAME_PART.keys,
    },
    required=("format", "title"),
)

SECTIONS = tuple(GAME_PART.keys)
VARIANT_HEAD = tuple(k for k in GAME.keys if k not in (*SECTIONS, "format", "title", "language"))


def _in_part(key: str) -> tuple[NodeShape, str]:
    """A variant gives only the keys that it changes, so none is required of it."""
    shape, help = GAME.keys[key]
    entries = shape.entries and replace(shape.entries, required=(), one_of=())
    return replace(shape, entries=entries, required=()), help


_REMOVE = NodeShape(
    "'remove'", keys=dict.fromkeys(SECTIONS, (ONE_OR_MORE, "The names to take out."))
)
VARIANT = NodeShape(
    "a variant",
    keys={
        "title": (TEXT, "What every page and side calls it, such as Second edition."),
        "from": (TEXT, "The variant that it changes, if not the game itself."),
        "marks": (FLAG, "no leaves what it changes unmarked."),
        "remove": (_REMOVE, "What it takes out of each section."),
        **{key: _in_part(key) for key in (*VARIANT_HEAD, *SECTIONS)},
    },
)
GAME.keys["variants"] = GAME_PART.keys["variants"] = (
    NodeShape("a mapping", entries=VARIANT),
    "Editions and house rules, each as its changes to the game.",
)

SITE = NodeShape(
    "site.yaml",
    keys={
        "title": _TITLE,
        "url": (TEXT, "Where the site is hosted."),
        "language": _LANGUAGE,
        "search": (FLAG, "yes puts a filter box on each game's index."),
    },
)
