"""Finds what a rule can see of a pool, so that falls that look the same are counted as one.

Twenty d6 fall in 53,130 ways, but in 21 for a rule that only asks which are 4 or more, and in 101
for one that adds them up. This follows the pool through the later steps, noting the questions that
they put to single faces, and the places in the pool whose faces they add up or read.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from refgen.engine.odds.findings import FaceTests, Findings, SeesFaces, TestsOfInput, Window
from refgen.engine.odds.flow import Flow
from refgen.engine.odds.uses import Uses
from refgen.engine.program import Op
from refgen.expressions.closures import Compiled
from refgen.expressions.syntax import free_names

# A variable, whether it is a list of faces or one face, and where in the pool it came from.
# The pool's own variable has no window.
_Holder = tuple[str, bool, Window | None]


def face_tests(flow: Flow, start: Op, name: str, of_input: TestsOfInput) -> FaceTests | None:
    """What is seen of the faces that `name` holds on the way into `start`."""
    # Questions may turn on a later throw. The places that they are put to may still be few.
    for asking in (True, False):
        follower = _Follower(flow, Findings(flow.rule.book.quiet, of_input, asking))
        with suppress(SeesFaces):
            follower.follow(start, name)
            return follower.ready(start, name)
    return None


class _Follower:
    """Follows the faces through each variable that they pass to."""

    def __init__(self, flow: Flow, found: Findings) -> None:
        self.flow, self.found = flow, found
        self.passed: set[Op] = set()

    def follow(self, start: Op, pool: str) -> None:
        due: list[tuple[Op, _Holder]] = [(start, (pool, True, None))]
        seen = set()
        while due:
            op, holder = item = due.pop()
            if item in seen or holder[0] not in self.flow.needs[op]:
                continue
            seen.add(item)
            self.passed.add(op)
            holders = [] if holder[0] in op.writes else [holder]
            holders += self._passed_on(op, holder) if holder[0] in op.reads else []
            due += [(after, each) for after in (op.next, op.jump) if after for each in holders]
        if self.found.mixed and self.found.ordered and self.found.tests:
            raise SeesFaces

    def ready(self, start: Op, pool: str) -> FaceTests:
        """The tests are made at the roll, so what they read must be known by then."""
        writers = Counter(name for op in self.passed for name in op.writes)
        # Counted as set more than once, the pool itself is never worked out ahead.
        writers[pool] += 2
        wanted = set(self.found.reads)
        straight, early = list(self._straight_on(start)), set()
        ahead: list[tuple[str, Compiled]] = []
        for index, op in reversed(list(enumerate(straight))):
            name = op.writes[0] if op.kind == "set" else ""
            if name in wanted and writers[name] == 1:
                if any(name in before.reads for before in straight[: index + 1]):
                    raise SeesFaces
                ahead.insert(0, (name, self.found.book.compiler.compile(op.expressions[0])))
                wanted |= op.reads
                early.add(name)
        if not (wanted - early).isdisjoint(writers):
            raise SeesFaces
        return FaceTests(pool, self.found, ahead, frozenset(wanted - early))

    def _straight_on(self, op: Op | None) -> Iterator[Op]:
        while op and op in self.passed and not op.jump:
            yield op
            op = op.next

    def _passed_on(self, op: Op, holder: _Holder) -> Iterator[_Holder]:
        name, is_list, source = holder
        if op.kind == "take" and len(op.writes) == 2:
            yield from ((op.writes[0], False, source), (op.writes[1], True, source))
        elif name in op.uses and op.kind != "count":
            self.found.see(source)
        for expression in op.expressions:
            uses = Uses(expression, self.found)
            for node in (node for node in free_names(expression.tree) if node.id == name):
                window = source or uses.window(node)
                if not source and uses.is_summed(window):
                    self.found.see(window, summed=True)
                    continue
                try:
                    if not is_list:
                        uses.of_face(node)
                    elif uses.of_list(node):
                        if op.kind not in ("set", "queue"):
                            raise SeesFaces
                        yield op.writes[0], True, window
                except SeesFaces:
                    self.found.see(window)
