"""Joins the tree of answers to the style, to find what a browser shows for any setting."""

from refgen.plan.calculators.stages import Axes
from refgen.verify.calculators.controls import Classes
from refgen.verify.calculators.read_form import Node
from refgen.verify.calculators.read_style import Style
from refgen.verify.calculators.stages import showing
from refgen.verify.read.text import Mismatch, quote

# The position of each control's chosen option and of each stage, and the count of each total.
Setting = dict[str, int]


class Forks:
    """The tree of one of the calculator's rules."""

    def __init__(self, axes: Axes, classes: Classes, style: Style, tree: Node) -> None:
        self.axes, self.style = axes, style
        # Only a listed control may pick a branch: the others are proved through a stage or total.
        self._options = {
            option: (name, pick)
            for name in axes.controls
            for pick, option in enumerate(classes[name])
        }
        self._ways: dict[str, list[tuple[str, int]]] = {}
        self.nodes: list[Node] = []
        self.root = tree
        self._tie(tree)
        if tree.caption:
            raise Mismatch(f"The calculator has a stray caption: {quote(tree.caption)}.")

    def _shown_by(self, names: list[str]) -> list[tuple[str, int]]:
        """Each option, position or count that shows an element with these classes."""
        for name in names:
            if name not in self._ways:
                self._ways[name] = self._ways_of(name)
            # Of two such classes, the later rule would hide what the earlier shows.
            if not self._ways[name] or (name in self.style.switched and names[1:]):
                raise Mismatch(f"The calculator's class '{name}' is not tied to a control.")
        return [way for name in names for way in self._ways[name]]

    def _ways_of(self, name: str) -> list[tuple[str, int]]:
        style = self.style
        if name in style.switched:
            return showing(style, name, self.axes.stages) if name in style.shows else []
        options = style.picked.get(name, ())
        if not all(option in self._options for option in options):
            return []
        return [self._options[option] for option in options] + style.counted.get(name, [])

    def _tie(self, node: Node) -> None:
        self.nodes.append(node)
        for below in node.children:
            # Where a browser cannot add, a total's branches all show, each under its caption.
            own = " ".join(below.classes)
            hiding, *names = below.classes or [""]
            ways = self._shown_by(names)
            self._tie(below)
            by_total = bool(ways) and ways[0][0] in self.style.totals
            if hiding != ("unless-adds" if by_total else "case") or by_total != bool(below.caption):
                raise Mismatch(f"The calculator's branch '{own}' does not hide as it should.")
            for axis, position in ways:
                node.axis = node.axis or axis
                if axis != node.axis or node.branches.setdefault(position, below) is not below:
                    both = f"'{own}' and a branch beside it"
                    raise Mismatch(f"The calculator can show two answers at once: {both}.")

    def path(self, setting: Setting) -> list[Node]:
        """The nodes that show. The last has no answer when nothing is picked there."""
        path = [node := self.root]
        while node.branches and (below := node.branches.get(setting.get(node.axis, -1))):
            path.append(node := below)
        return path

    def alike(self, name: str, groups: list[list[int]]) -> list[list[int]]:
        """Split groups of a control's options until every fork treats each group as one."""
        for node in self.nodes:
            if node.axis == name:
                parts: dict[tuple[int, Node | None], list[int]] = {}
                for index, group in enumerate(groups):
                    for pick in group:
                        parts.setdefault((index, node.branches.get(pick)), []).append(pick)
                groups = list(parts.values())
        return groups
