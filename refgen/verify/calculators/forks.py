"""Joins the tree of answers to the style, to find what a browser shows for any setting."""

from refgen.plan.calculators import Plan
from refgen.verify.calculators.controls import Classes
from refgen.verify.calculators.read_form import Node
from refgen.verify.calculators.read_style import Style
from refgen.verify.read.text import Mismatch, quote

# The position of each control's chosen option, and the count in each total's variable.
Setting = dict[str, int]


class Forks:
    def __init__(self, plan: Plan, classes: Classes, style: Style, tree: Node) -> None:
        if not style.hides:
            raise Mismatch("The calculator's style does not hide the answers that are not picked.")
        self.style = style
        # Only a listed control may pick a branch: the others are proved through their total.
        self._options = {
            option: (name, pick)
            for name in plan.listed
            for pick, option in enumerate(classes[name])
        }
        self.nodes: list[Node] = []
        self.root = tree
        self._tie(tree)
        if tree.caption:
            raise Mismatch(f"The calculator has a stray caption: {quote(tree.caption)}.")

    def shown_by(self, classes: list[str]) -> list[tuple[str, int]]:
        """Each option or count that shows an element with these classes."""
        found = []
        for name in classes:
            options = self.style.picked.get(name, ())
            known = [self._options[option] for option in options if option in self._options]
            if len(known) < len(options) or not (known or name in self.style.counted):
                raise Mismatch(f"The calculator's class '{name}' is not tied to a control.")
            found += known + self.style.counted.get(name, [])
        return found

    def _tie(self, node: Node) -> None:
        self.nodes.append(node)
        for below in node.children:
            # Where a browser cannot add, a total's branches all show, each under its caption.
            own = " ".join(below.classes)
            hiding, *names = below.classes or [""]
            ways = self.shown_by(names)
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
