from dataclasses import field, replace

from refgen.frozen import frozen


@frozen
class Hex:
    column: int
    note: str = field(default="", compare=False, repr=False)
    units: list = field(default_factory=list, hash=False, repr=False)


@frozen(eq=False)
class Counter:
    at: Hex


def test_equal_fields_make_equal_objects_unless_it_is_told_otherwise():
    assert len({Hex(1), Hex(1, "woods"), replace(Hex(1), column=2)}) == 2
    assert Hex(1) not in (1, Hex(1, units=["tank"]))
    assert Counter(Hex(1)) != Counter(Hex(1))


def test_it_describes_itself():
    assert repr(Counter(Hex(1, "woods"))) == "Counter(at=Hex(column=1))"
