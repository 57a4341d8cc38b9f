"""Parses expressions with `ast` and refuses every node that is not on the list."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from unicodedata import is_normalized

from refgen import limits
from refgen.problems import Fault, Place
from refgen.source.nodes import Text
from refgen.values.numbers import TOO_LONG, parse_number
from refgen.values.types import Type

_ALLOWED = (
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Call, ast.keyword),
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Load, ast.Store),
    *(ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.GeneratorExp, ast.comprehension),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.UAdd, ast.USub),
    *(ast.And, ast.Or, ast.Not, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    *(ast.In, ast.NotIn),
)
_INSTEAD: dict[type[ast.AST], str] = {
    ast.Is: "Write == for 'is'.",
    ast.IsNot: "Write != for 'is not'.",
    ast.BitAnd: "Write 'and' for &.",
    ast.BitOr: "Write 'or' for |.",
    ast.Pow: "There are no powers; multiply instead.",
    ast.BitXor: "There are no powers; multiply instead.",
    ast.Set: "Write a list with square brackets.",
}
# Word processors put these in. Each is one character, so columns stay true.
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "\n": " ", "\t": " "})
_CURLY = str.maketrans("‘’“”", "''\"\"")
_QUOTED = re.compile(r"""('[^']*'|"[^"]*")""")
_COMMENT = re.compile(_QUOTED.pattern + "|#.*")
OWN_DIE = r"\{ *(?:faces|digits):(?:[^{}]|\{[^{}]*\})*\}"
# `2d6`, `d%` and `{faces: 0..9}` are not Python. As names of the same length they can be read back.
_DIE = re.compile(r"\b\d+[dD]\d+\b|\b\d*[dD]%(?=(?: ?[-+] ?\d+)?\s*(?:[,)]|$))|" + OWN_DIE)
_UNPAIRED = "Its brackets do not pair up."
# A value in prose or a cell. It stops at the next {{, so that one left open is seen to be.
BRACES = rf"\{{\{{(?P<value>(?:(?!\{{\{{)[\s\S]){{0,{2 * limits.EXPRESSION_LENGTH}}}?)\}}\}}(?!\}})"
_TRUTHS = {"yes": True, "no": False, "true": True, "false": False}
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=(?!=)")

COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp)


@dataclass(eq=False, repr=False)
class Expression:
    source: Text
    tree: ast.expr
    # The declared type of its value, when it has one. The checker fills it in.
    type: Type | None = None

    def __repr__(self) -> str:
        return ast.dump(self.tree)

    @cached_property
    def _bytes(self) -> bytes:
        return _as_python(self.source).encode()

    def offset(self, byte: int) -> int:
        """`ast` counts UTF-8 bytes from the bracket that `parse` adds."""
        return len(self._bytes[: max(0, byte - 1)].decode(errors="ignore"))

    def text_of(self, node: ast.expr) -> Text:
        return self.source.part(self.offset(node.col_offset), self.offset(node.end_col_offset or 0))

    def place_of(self, node: ast.AST) -> Place:
        return self.source.place_at(self.offset(getattr(node, "col_offset", 0)))

    @cached_property
    def reads(self) -> frozenset[str]:
        """Its variables and values. Ask only after checking, which spells out adopted inputs."""
        return frozenset(name.id for name in free_names(self.tree))

    @cached_property
    def calls(self) -> list[ast.Call]:
        return [n for n in ast.walk(self.tree) if isinstance(n, ast.Call) and not n.args]

    @cached_property
    def types(self) -> list[Type]:
        """Those named in `column`, `shift` and `without`. Checking puts them in the tree."""
        written = (getattr(node, "value", None) for node in ast.walk(self.tree))
        return [each for each in written if isinstance(each, Type)]


def called(node: ast.Call) -> str:
    return node.func.id if isinstance(node.func, ast.Name) else ""


def target_names(target: ast.expr) -> list[str]:
    return [node.id for node in ast.walk(target) if isinstance(node, ast.Name)]


def free_names(node: ast.AST, bound: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    """The names that a node reads from outside itself."""
    if isinstance(node, ast.Name):
        if node.id not in bound:
            yield node
    elif isinstance(node, COMPREHENSIONS):
        for loop in node.generators:
            yield from free_names(loop.iter, bound)
            bound |= frozenset(target_names(loop.target))
            for condition in loop.ifs:
                yield from free_names(condition, bound)
        yield from free_names(node.elt, bound)
    else:
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.Call) and child is node.func):
                yield from free_names(child, bound)


def _as_python(text: str) -> str:
    """One line of Python, of the same length as the text."""
    straight = text if "'" in text or '"' in text else text.translate(_CURLY)
    bare = _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), straight)
    parts = _QUOTED.split(bare.replace("\n", " "))
    parts[::2] = [
        _DIE.sub(lambda die: "_" * len(die[0]), code.translate(_TYPOGRAPHY)) for code in parts[::2]
    ]
    return "".join(parts)


def _closes_early(python: str) -> bool:
    """Whether a bracket closes before one opens, which the added pair would hide."""
    steps = ((mark == "(") - (mark == ")") for mark in _QUOTED.sub("", python))
    return ")" in python and min(accumulate(steps, initial=0)) < 0


def parse(source: Text) -> Expression:
    if len(source) > limits.EXPRESSION_LENGTH:
        message = f"An expression has at most {limits.EXPRESSION_LENGTH:,} characters."
        raise Fault(source.place, "limit", message)
    python = _as_python(source)
    if not python.strip():
        raise Fault(source.place, "expression", "An expression is missing here.")
    if _closes_early(python):
        raise Fault(source.place, "expression", f"This expression cannot be read. {_UNPAIRED}")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({python})", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        at = min(max(0, (getattr(error, "offset", 0) or 0) - 2), len(source) - 1)
        message = f"This expression cannot be read. {_syntax_hint(source, str(error))}"
        raise Fault(source.place_at(at), "expression", message) from None
    expression = Expression(source, tree)
    expression.tree = _vet(expression, tree, tree, 0)
    return expression


def _syntax_hint(source: str, error: str) -> str:
    code = _QUOTED.sub("''", source)
    hints = [
        (r"(?<![=!<>(,\w])\s*=(?!=)|^\s*\w+\s*=(?!=)", "Write == to compare."),
        ("[≤≥≠]", "Write <=, >= and != for ≤, ≥ and ≠."),
        (r"&&|\|\||!(?!=)", "Write 'and', 'or' and 'not' in words."),
        (r"(?<![\w.])0\d", "Leave out the leading zero."),
        (r"\d:\d", "Put a ratio in quotes, such as '2:1'."),
        (r"^(?!.*\belse\b)(?!.*\bfor\b).*\bif\b", "'a if condition' needs its 'else b'."),
    ]
    if code.count("(") != code.count(")") or code.count("[") != code.count("]"):
        return _UNPAIRED
    if "too many nested" in error:
        return "It is nested too deeply. Split it over several lines."
    if "string" in error:
        return "A quote is never closed."
    found = (hint for pattern, hint in hints if re.search(pattern, code))
    return next(found, "Look for a missing operator, comma or quote.")


def _vet(expression: Expression, node: ast.AST, near: ast.AST, depth: int) -> ast.expr:
    """Refuse what is not allowed, and make yes, no and decimals exact constants."""
    near = node if hasattr(node, "col_offset") else near

    def refuse(message: str, code: str = "expression") -> Fault:
        return Fault(expression.place_of(near), code, message)

    if depth > 3 * limits.NESTING:
        raise refuse("This expression is nested too deeply. Split it over several lines.", "limit")
    if not isinstance(node, _ALLOWED) or getattr(node, "is_async", False):
        raise refuse(_INSTEAD.get(type(node), "Expressions do not allow this."))
    if isinstance(node, ast.Name) and node.id in _TRUTHS and isinstance(node.ctx, ast.Load):
        return ast.copy_location(ast.Constant(_TRUTHS[node.id]), node)
    if isinstance(node, ast.Constant) and not isinstance(node.value, bool | str):
        exact = parse_number(expression.text_of(node).replace("_", ""))
        if exact is None and len(expression.text_of(node)) > limits.DIGITS:
            raise refuse(TOO_LONG, "limit")
        if exact is None:
            raise refuse("Write a number in plain digits, such as 12 or 0.5.")
        node.value = exact  # type: ignore[assignment]
    elif isinstance(node, ast.Constant) and not str(node.value).isprintable():
        raise refuse("A backslash in these quotes made a character that cannot be printed.")
    if isinstance(node, ast.Call) and (not called(node) or called(node) in _TRUTHS):
        raise refuse("Only a rule or a function can be called.")
    if isinstance(node, ast.keyword) and node.arg is None:
        raise refuse("Expressions do not allow this.")
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            setattr(node, name, _vet(expression, value, near, depth + 1))
        elif isinstance(value, list):
            value[:] = [item and _vet(expression, item, near, depth + 1) for item in value]
    return node  # type: ignore[return-value]


def check_name(name: Text, what: str) -> None:
    """Names are snake_case, and not words of the language."""
    if keyword.iskeyword(name) or name in _TRUTHS:
        message = f"'{name}' is a word of the expression language, so it cannot name {what}."
        raise Fault(name.place, "name", message)
    if len(name) > limits.NAME_LENGTH:
        raise Fault(name.place, "limit", f"A name has at most {limits.NAME_LENGTH} characters.")
    # Python reads a ligature in a name as its letters, so the two would never match.
    is_plain = name.isidentifier() and is_normalized("NFKC", name)
    if not is_plain or name != name.lower().lstrip("_"):
        better = re.sub(r"\W+", "_", name.lower()).strip("_")
        advice = f" Did you mean '{better}'?" if better.isidentifier() and better != name else ""
        message = f"'{name}' cannot name {what}: use small letters, digits and _.{advice}"
        raise Fault(name.place, "name", message)


def logical_lines(block: Text) -> list[Text]:
    """The lines of a block without comments. A line with an open bracket runs on."""
    lines, start, depth, at = [], 0, 0, 0
    for line in block.split("\n"):
        code = _QUOTED.sub(lambda quote: " " * len(quote[0]), line).split("#")[0]
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        if depth <= 0:
            lines.append(block.part(start, at + len(code)))
            start, depth = at + len(line) + 1, 0
        at += len(line) + 1
    if start < len(block):
        lines.append(block.part(start))
    return [line for line in lines if line]


def split_assignment(line: Text) -> tuple[Text, Text]:
    found = _ASSIGNMENT.match(line)
    if not found:
        message = "Each line here is 'name = expression'."
        if update := re.match(r"\s*(\w+)\s*([-+*/])=", line):
            message += f" Write {update[1]} = {update[1]} {update[2]} …"
        raise Fault(line.place, "expression", message)
    name, right = line.part(*found.span(1)), line.part(found.end())
    check_name(name, "a variable")
    second = re.search(r"(\b\w+|[\]'])\s+\w+\s*=(?!=)", _QUOTED.sub("''", right))
    if second and not keyword.iskeyword(second[1]) and "(" not in right:
        raise Fault(line.place, "expression", "For several lines, put | after the key.")
    return name, right
