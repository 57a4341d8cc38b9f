"""Mends what WeasyPrint tells a screen reader: where each figure is, and each cell's headers.

It gives a figure's box in CSS pixels from the top of the page, and it loses count of a table's
columns under a cell that spans rows.
"""

from collections import defaultdict
from itertools import count
from typing import Any, NamedTuple

import pydyf

_POINTS_IN_PIXEL = 0.75


class _Cell(NamedTuple):
    element: Any
    rows: range
    columns: range
    # "/Column" or "/Row" for a header.
    scope: str


def mend_tags(pdf: Any) -> None:
    tags = _Tags(pdf)
    for element in pdf.objects:
        kind = element.get("S") if isinstance(element, dict) else None
        if kind == "/Figure":
            tags.place_figure(element)
        elif kind == "/Table":
            tags.head_cells(element)
    tags.list_ids()


class _Tags:
    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        self._by_id: dict[str, bytes] = {}

    def _at(self, reference: bytes) -> Any:
        return self._pdf.objects[int(reference.split()[0])]

    def _children(self, element: Any, *kinds: str) -> list[Any]:
        every = (self._at(child) for child in element["K"] if isinstance(child, bytes))
        return [child for child in every if child.get("S") in kinds]

    def _is_empty(self, element: Any) -> bool:
        children = element.get("K", ())
        return all(isinstance(c, bytes) and self._is_empty(self._at(c)) for c in children)

    def place_figure(self, figure: Any) -> None:
        page = self._at(figure["Pg"])["TrimBox"]
        left, top, right, bottom = (edge * _POINTS_IN_PIXEL for edge in figure["A"]["BBox"])
        figure["A"]["BBox"] = pydyf.Array([left, page[3] - bottom, right, page[3] - top])

    def _placed(self, table: Any) -> list[_Cell]:
        """In reading order. Each takes the first column that no cell above still holds."""
        cells, numbers = [], count()
        for group in self._children(table, "/THead", "/TBody", "/TFoot"):
            free_from: dict[int, int] = {}
            for row, number in zip(self._children(group, "/TR"), numbers, strict=False):
                elements, column = self._children(row, "/TH", "/TD"), 0
                last_data = max((n for n, e in enumerate(elements) if e["S"] == "/TD"), default=-1)
                for index, element in enumerate(elements):
                    while free_from.get(column, 0) > number:
                        column += 1
                    rows = range(number, number + element["A"].get("RowSpan", 1))
                    columns = range(column, column + element["A"].get("ColSpan", 1))
                    free_from |= dict.fromkeys(columns, rows.stop)
                    # The head of a table on its side may hold a row of chances, after its title.
                    scope = "/Column" if group["S"] == "/THead" and index > last_data else "/Row"
                    cells.append(_Cell(element, rows, columns, scope * (element["S"] == "/TH")))
        return cells

    def head_cells(self, table: Any) -> None:
        """A cell as wide as the table heads a section, or is a remark that nothing heads."""
        cells = self._placed(table)
        width = max((cell.columns.stop for cell in cells), default=0)
        beside: dict[int, list[str]] = defaultdict(list)
        over: dict[int, list[str]] = defaultdict(list)
        section: list[str] = []
        for element, rows, columns, scope in cells:
            is_wide = len(columns) == width > 1
            if not scope:
                lines = [*(beside[row] for row in rows), section, *(over[n] for n in columns)]
                ids = dict.fromkeys(id for line in lines for id in line if not is_wide)
                element["A"]["Headers"] = pydyf.Array(map(pydyf.String, ids))
                continue
            element["A"]["Scope"] = scope
            own = self._name(element)
            if scope == "/Column":
                for column in columns:
                    over[column][:0] = own
            elif is_wide:
                section = own
            else:
                for row in rows:
                    beside[row][:0] = own

    def _name(self, header: Any) -> list[str]:
        """Its new id, unless it has nothing to say."""
        header.pop("ID", None)
        if self._is_empty(header):
            return []
        self._by_id[id := f"h{len(self._by_id)}"] = header.reference
        header["ID"] = pydyf.String(id)
        return [id]

    def list_ids(self) -> None:
        """A reader finds a header by its id in this list, which must be in order."""
        if self._by_id:
            names = (
                each for id in sorted(self._by_id) for each in (pydyf.String(id), self._by_id[id])
            )
            self._pdf.add_object(tree := pydyf.Dictionary({"Names": pydyf.Array(names)}))
            self._at(self._pdf.catalog["StructTreeRoot"])["IDTree"] = tree.reference
