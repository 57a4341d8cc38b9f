"""What the reader of a rule's body has to hand."""

from refgen.expressions.calls import Signature
from refgen.expressions.checker import Scope
from refgen.expressions.kinds import kind_of
from refgen.frozen import frozen
from refgen.loader.namespace import Namespace
from refgen.loader.prose import ProseReader
from refgen.model.prose import Note
from refgen.problems import Fault, Problems
from refgen.source.nodes import Mapping


@frozen
class RuleContext:
    node: Mapping
    signature: Signature
    notes: dict[str, Note]
    names: Namespace
    prose: ProseReader

    @property
    def problems(self) -> Problems:
        return self.names.problems

    def scope(self) -> Scope:
        """A new scope that holds the inputs."""
        inputs = {name: kind_of(type) for name, type in self.signature.inputs.items()}
        return Scope(self.names, self.problems, inputs, self.signature.adopts)


def refuse_strays(node: Mapping, chosen: str, belongs_to: dict[str, tuple[str, ...]]) -> None:
    """Refuse a key that only means something beside another."""
    for key, owners in belongs_to.items():
        if key in node and chosen not in owners:
            owner = " or ".join(f"'{name}'" for name in owners)
            raise Fault(node.key(key).place, "unknown-key", f"'{key}' goes only with {owner}.")


def only_one(node: Mapping, keys: tuple[str, ...], what: str) -> str | None:
    """The one of these keys that the mapping has."""
    present = [key for key in node if key in keys]
    if present[1:]:
        message = f"{what} has one of '{present[0]}' and '{present[1]}', not both."
        raise Fault(present[1].place, "shape", message)
    return str(present[0]) if present else None
