"""Reads the form that asks one question at a time: which step each button brings into view.

Its style may hold three kinds of rule and no other, so what a browser does with it is known.
"""

import re

from selectolax.lexbor import LexborNode

from refgen.language.catalogue import Language
from refgen.verify.flowcharts.seen import SeenArrow, SeenBox, SeenChart
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.read.visibility import is_shown

_SHOWN_BY = r"#ID\{([^{}]*)\}"
_TAKEN = r"#ID:has\(\.(way\d+):checked\)\{--\1:var\(--(box\d+)\)\}"
_DISPLAYED = r"#ID \.(box\d+)\{display:var\(--\1,none\)\}"
_ANY_OF = re.compile(r"--(box\d+):(block|(?:var\(--\w+,)*var\(--\w+\)+)")
# Whatever could hide, change or disconnect a part.
_STRANGE = (
    "[hidden], [popover], [disabled], [inert], [checked], [form], [for], style:is([media], [type]),"
    ":is(div, fieldset, label, input, legend, p, header)[style], input:not([type=radio]),"
    ":is(legend, span, p) :is(input, style, .step, .way, .back)"
)


def _wrong(what: str) -> Mismatch:
    return Mismatch(f"the form that asks one question at a time {what}.")


def _strange(node: LexborNode) -> Mismatch:
    return _wrong(f"has markup that cannot be proved: {quote(node.html or '')}")


def _children(node: LexborNode, pattern: str) -> list[LexborNode]:
    """Its elements, whose tags must read so. No words may stand between them."""
    every = [each for each in node.iter(include_text=True) if each.tag != "-comment"]
    found = [each for each in every if each.is_element_node or (each.text_content or "").strip()]
    if not re.fullmatch(pattern, " ".join(each.tag or "" for each in found)):
        raise _strange(node)
    return found


def read_walker(form: LexborNode, language: Language) -> SeenChart:
    if (odd := form.css_first(_STRANGE)) or not is_shown(form):
        raise _strange(odd or form)
    style, header, path = _children(form, "style header div")
    title, reset = _children(header, "h3 button")
    fixed = (title, language.say("One question at a time")), (reset, language.say("Start again"))
    if any(folded(visible_text(node)) != folded(words) for node, words in fixed):
        raise _wrong(f"is headed {quote(visible_text(header))}")
    if reset.attributes.get("type") != "reset":
        raise _wrong("cannot be started again")
    reader = _Steps(language)
    for step in _children(path, "div( div)*"):
        reader.read(step)
    return SeenChart(reader.join(style.text(), form.id or ""), [*reader.boxes.values()])


class _Steps:
    def __init__(self, language: Language) -> None:
        self.back = folded(language.say("Step back"))
        # By class: each step, and each button's step and words.
        self.boxes: dict[str, SeenBox] = {}
        self.buttons: dict[str, tuple[str, str]] = {}

    def read(self, step: LexborNode) -> None:
        found = re.fullmatch(r"step (box\d+)", step.attributes.get("class") or "")
        if not found or found[1] in self.boxes:
            raise _strange(step)
        [inner] = _children(step, "p|fieldset")
        is_asked = inner.tag == "fieldset"
        words, *labels = _children(inner, "legend( label){2,}") if is_asked else [inner]
        self.boxes[found[1]] = SeenBox(inner.attributes.get("class") or "", visible_text(words))
        for label in labels:
            self._button(found[1], label, is_back=label is labels[-1])

    def _button(self, box: str, label: LexborNode, is_back: bool) -> None:
        """A step's buttons share a name, so that pressing one lets go of the others."""
        button, span = _children(label, "input span")
        way, text = button.attributes.get("class") or "", visible_text(span)
        is_sound = button.attributes.get("name") == box and is_shown(span)
        if not is_sound or label.attributes.get("class") != ("back" if is_back else "way"):
            raise _strange(label)
        if way in self.buttons or is_back != (not way) or (is_back and folded(text) != self.back):
            raise _strange(label)
        if way:
            self.buttons[way] = box, text

    def join(self, style: str, id: str) -> SeenBox:
        """Gives each step its arrows, and returns the one that shows at first."""
        patterns = [each.replace("ID", re.escape(id)) for each in (_SHOWN_BY, _TAKEN, _DISPLAYED)]
        shown_by, taken, displayed = (re.findall(pattern, style) for pattern in patterns)
        for pattern in patterns:
            style = re.sub(pattern, "", style)
        ways = [_ANY_OF.fullmatch(each) for block in shown_by for each in block.split(";")]
        if style.strip() or not re.fullmatch(r"[a-z]\w*", id) or not all(ways):
            raise _wrong("has a style that cannot be proved")
        if sorted(taken) != sorted((way, box) for way, (box, _) in self.buttons.items()):
            raise _wrong("has a button that does nothing, or counts while its question is hidden")
        sources = [(found[1], re.findall(r"--(\w+)", found[2])) for found in ways if found]
        if not sorted(displayed) == sorted(dict(sources)) == sorted(self.boxes) or (
            len(sources) != len(self.boxes)
        ):
            raise _wrong("has a step that always shows, or never")
        order = {name: index for index, name in enumerate(self.boxes)}
        for name, own in sources:
            for source in own:
                box, label = self.buttons.get(source, (source, ""))
                if order.get(box, len(order)) >= order[name]:
                    raise _wrong(f"shows {self.boxes[name].name} before what leads to it")
                self.boxes[box].arrows.append(SeenArrow(label, self.boxes[name]))
        led = [source for _, own in sources for source in own]
        firsts = [name for name, own in sources if not own]
        if len(firsts) != 1 or any(led.count(way) != 1 for way in self.buttons):
            raise _wrong("has a button that leads to no one step, or more than one first step")
        return self.boxes[firsts[0]]
