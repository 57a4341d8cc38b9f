"""Small edits to a built calculator, each of which would mislead a player."""

import re


def _bump(found):
    return str(int(found[0]) + 1)


def _reword(found):
    """Change the first digit, or else the first letter."""
    text = found[0]
    if re.search(r"(?<![#&\d])\d", text):
        return re.sub(r"(?<![#&\d])\d+", _bump, text, count=1)
    return "X" + text[1:]


# The part of each pattern called `it` is what is edited.
_IN_STYLE = {
    "selector's option": (r":has\(\.c\d+-(?P<it>\d+):checked\)\+\* \.v", _bump),
    "selector's branch": (r" \.v\d+-(?P<it>\d+)", _bump),
    "line's condition": (r"\.c\d+-(?P<it>\d+):checked[^{ ]*\{--line", _bump),
    "line's amount": (r"\{--line[\d-]+:-?(?P<it>\d+)", _bump),
    "switch's condition": (r"\.c\d+-(?P<it>\d+):checked[^{ ]*\{--(?:way|stage)", _bump),
    "switch that is set": (r"[{;]--(?:way|stage\d+-|show)(?P<it>\d+):", _bump),
    "switch that is read": (r"var\(--(?:way|stage\d+-|show)(?P<it>\d+)", _bump),
    "switch left out": (r";(?P<it>--(?:way|stage)[^;}]*;)", ""),
    "either made both": (r"var\(--(?:way|stage)[\d-]+(?P<it>,)", " "),
    "shown when off": (r"\(--show\d+,(?P<it>none)", "block"),
    "switched class": (r" \.show(?P<it>\d+)", _bump),
    "offset": (r"calc\(-?(?P<it>\d+)", _bump),
    "limit": (r"(?:min|max)\(-?(?P<it>\d+)", _bump),
    "line left out": (r"(?P<it> \+ var\([^)]*\))", ""),
    "style query": (r"style\(--\w+:(?P<it>\d+)", _bump),
    "unregistered total": (r"(?P<it>@property [^}]*\})", ""),
    "nothing hidden": (r"(?P<it>#[\w-]+ \.case\{display:none\})", ""),
    "selector reaching outside": (r"(?P<it>#[\w-]+) \.case\{", "form"),
    "unknown rule": (r"(?P<it>)\Z", "b{visibility:hidden}"),
}
_IN_MARKUP = {
    "answer": (r'<b data-output="\w+"[^>]*>(?P<it>[^<]+)', _reword),
    "answer's label": (r'class="(?:result|odds)"><span>(?P<it>[^<]+)', _reword),
    "code's meaning": (r"</b> <span>(?P<it>[^<]+)", _reword),
    "output's name": (r'data-output="(?P<it>)', "x"),
    "hidden answer": (r'<b data-output="\w+"(?P<it>)', " hidden"),
    "bar's outcome": (r'%"><span>(?P<it>[^<]+)', _reword),
    "bar's percentage": (r"</span> <b>(?P<it>[^<]*%)</b>", _reword),
    "bar's fraction": (r"</b> <small>(?P<it>\d+)/", _bump),
    "bar's width": (r"--bar:(?P<it>\d+)", _bump),
    "bar left out": (r"(?P<it><li style=.*?</li>)", ""),
    "reason": (r'class="reason">(?P<it>[^< ][^<]*)', _reword),
    "section number": (r"<cite>(?P<it>[^<]+)", _reword),
    "branch": (r'<div class="(?:case|unless-adds) [vt]\d+-(?P<it>\d+)', _bump),
    "stage's branch": (r'<div class="case show(?P<it>\d+)', _bump),
    "sum past the limit": (r'<p class="case s[\d-]+"><span>[^<]*</span> <b>(?P<it>[^<]+)', _reword),
    "its class": (r'<p class="case s\d+-(?P<it>\d+)', _bump),
    "branch always shown": (r'<div class="(?P<it>(?:case|unless-adds) )', ""),
    "stray words": (r'<div class="answer">(?P<it>)', "Not"),
    "running total": (r'<p class="case t[\d-]+"><span>[^<]*</span> <b>(?P<it>[^<]+)', _reword),
    "running total's class": (r'<p class="case t\d+-(?P<it>\d+)', _bump),
    "table of totals": (r'class="caption unless-adds">[^<]*: (?P<it>[^<]+)', _reword),
    "control's label": (r'(?:<legend>|class="control"><span>|<h4>)(?P<it>[^<]+)', _reword),
    "control's name": (r' name="(?P<it>)', "x"),
    "option's words": (r"(?:<option[^>]*>|<input[^>]*><span>)(?P<it>[^<]+)", _reword),
    "option's amount": (r"<input[^>]*><span>[^<]*<small>(?P<it>[^<]+)", _reword),
    "option's value": (r' value="(?P<it>)', "1"),
    "option's class": (r'class="c\d+-(?P<it>\d+)', _bump),
    "option disabled": (r'class="c\d+-\d+"(?P<it>)', " disabled"),
    "start": (r"(?P<it> checked| selected)>", ""),
    "fixed input": (r'class="given">(?P<it>[^<]+)', _reword),
    "title": (r"<h3>(?P<it>[^<]+)", _reword),
    "reset": (r'type="(?P<it>reset)', "submit"),
}
KINDS = [*_IN_STYLE, *_IN_MARKUP]


def mutants(form, each=None):
    """Pairs of a kind and the edited HTML of a <form>: all, or up to `each` of every kind."""
    start, end = form.index("<style>") + len("<style>"), form.index("</style>")
    for edits, span in ((_IN_STYLE, (start, end)), (_IN_MARKUP, (end, len(form)))):
        for kind, (pattern, edit) in edits.items():
            places = [found.span("it") for found in re.compile(pattern).finditer(form, *span)]
            for low, high in places[:: len(places) // each + 1] if each else places:
                edited = re.sub(r"(?s)\A.*\Z", edit, form[low:high], count=1)
                yield kind, form[:low] + edited + form[high:]
