"""A second reading of the withdrawal and retreat rules, in plain Python, and random boards.

It uses axial coordinates and nothing from refgen, so that the two share no mistake.
"""

from string import ascii_uppercase

STEPS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}
TOWARD = {"north": "n ne nw", "south": "s se sw", "east": "ne se", "west": "nw sw"}
OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}
ENEMY = {"enemy", "enemy_disrupted"}
IMPACT = {"primary_impact", "secondary_impact"}
SLOW = {"river", "marsh", "jungle", "urban", "sunken_road"}
CONTENTS = [
    *([tag] for tag in sorted(ENEMY | IMPACT | SLOW | {"cover", "friend", "vehicle"})),
    *(["enemy", tag] for tag in ("primary_impact", "nationality", "assault_arrow")),
    *(["enemy"], ["impassable"], ["river", "impassable"], ["urban", "cover"]),
]


def axial(name):
    column = ascii_uppercase.index(name[0])
    return column, int(name[1:]) - 1 - column // 2


def apart(one, other):
    q, r = (a - b for a, b in zip(axial(one), axial(other), strict=True))
    return max(abs(q), abs(r), abs(q + r))


def way(one, other):
    step = tuple(b - a for a, b in zip(axial(one), axial(other), strict=True))
    return next(name for name, each in STEPS.items() if each == step)


def random_case(random, columns, rows, density):
    names = [f"{ascii_uppercase[x]}{y + 1}" for x in range(columns) for y in range(rows)]
    start = random.choice(names)
    hexes = {name: random.choice(CONTENTS) for name in names if random.random() < density}
    if random.random() < 0.2:
        # Hemmed in, so that the last resorts come up.
        ring = (name for name in names if apart(name, start) == 1)
        hexes |= {name: [random.choice(sorted(ENEMY | IMPACT))] for name in ring}
    touching = [(a, b) for a in names for b in names if a < b and apart(a, b) == 1]
    walled = (pair for pair in touching if random.random() < density / 5)
    sides = {"-".join(pair): [random.choice(["wall", "impassable"])] for pair in walled}
    return {
        "board": {"size": [columns, rows], "hexes": hexes, "sides": sides},
        "start": start,
        "toward": random.choice([*TOWARD, random.choice(names)]),
        "night": random.random() < 0.3,
        "disrupted": random.random() < 0.3,
    }


class Referee:
    def __init__(self, retreat, board, start, toward, night, disrupted):
        self.retreat, self.board, self.start, self.goal = retreat, board, start, toward
        self.night, self.disrupted = night, disrupted
        self.columns, self.rows = board["size"]

    def tags(self, name):
        return set(self.board["hexes"].get(name, ()))

    def side(self, a, b):
        sides = self.board["sides"]
        return {*sides.get(f"{a}-{b}", ()), *sides.get(f"{b}-{a}", ())}

    def around(self, name):
        q, r = axial(name)
        places = ((q + dq, r + dr + (q + dq) // 2) for dq, dr in STEPS.values())
        inside = ((x, y) for x, y in places if 0 <= x < self.columns and 0 <= y < self.rows)
        return [f"{ascii_uppercase[x]}{y + 1}" for x, y in inside]

    def edges(self, name):
        x, y = ascii_uppercase.index(name[0]) + 1, int(name[1:])
        on = {"north": y == 1, "south": y == self.rows, "west": x == 1, "east": x == self.columns}
        return {edge for edge in on if on[edge]}

    def hugs(self, name):
        walls = ("impassable" in self.tags(n) | self.side(name, n) for n in self.around(name))
        return bool(self.edges(name)) or any(walls)

    def lateral(self, a, b):
        return self.goal in ("east", "west") and way(a, b) in ("n", "s")

    def toward(self, trail, to):
        if self.goal not in TOWARD:
            return apart(to, self.goal) < apart(trail[-1], self.goal)
        if self.lateral(trail[-1], to):
            return len(trail) == 1 or not self.lateral(*trail[-2:])
        return way(trail[-1], to) in TOWARD[self.goal].split()

    def along(self, here, to):
        farther = apart(self.start, to) > apart(self.start, here)
        return farther and self.hugs(here) and self.hugs(to)

    def enemies_beside(self, name):
        near = [] if "friend" in self.tags(name) else self.around(name)
        return [
            self.tags(n)
            for n in near
            if self.tags(n) & ENEMY
            and not self.tags(n) & {"primary_impact", "nationality"}
            and not (self.retreat and n == self.start)
        ]

    def may_stop(self, trail):
        here = trail[-1]
        if len(trail) == 1 or not self.retreat or here == "off":
            return len(trail) > 1
        if self.tags(here) & (ENEMY | IMPACT):
            return False
        shelter = self.tags(here) & {"cover", "vehicle"} or "wall" in self.side(*trail[-2:])
        return len(trail) > 2 or bool(shelter) or here == self.goal

    def rank(self, trail, to):
        here, tags = trail[-1], self.tags(to)
        slow = any(self.tags(name) & SLOW for name in [*trail[1:], to])
        if to in trail or len(trail) > (3 if slow or self.night else 4):
            return None
        if to == "off":
            edges = self.edges(here)
            return 3 if self.goal in TOWARD and edges and OPPOSITE[self.goal] not in edges else None
        if "impassable" in tags | self.side(here, to):
            return None
        if tags & (ENEMY | (IMPACT if self.retreat else {"primary_impact"})):
            last_resort = self.retreat and self.toward(trail, to) and not self.may_stop(trail)
            return (5 if tags & ENEMY else 4) if last_resort else None
        if self.toward(trail, to):
            return 2 if self.enemies_beside(to) else 1
        return 3 if self.along(here, to) else None

    def trails(self, trail):
        found = [trail] if self.may_stop(trail) else []
        steps = [] if trail[-1] == "off" else [*self.around(trail[-1]), "off"]
        ranks = {to: self.rank(trail, to) for to in steps}
        for rank in range(1, 6):
            longer = [t for to in steps if ranks[to] == rank for t in self.trails([*trail, to])]
            if longer:
                return found + longer
        return found

    def options(self):
        if not self.retreat and "nationality" in self.tags(self.start):
            return []
        return sorted(map(self.option, self.trails([self.start])), key=lambda o: o["path"])

    def option(self, trail):
        entered = [name for name in trail[1:] if name != "off"]
        left = trail[1:-1] if self.retreat else trail[:-1]
        option = {
            "path": trail[1:],
            "mortar_attacks": sum(bool(self.tags(n) & IMPACT) for n in left),
        }
        passed = [
            (self.tags(name), enemy)
            for name in entered
            for enemy in self.enemies_beside(name)
            if "enemy" in enemy and not self.disrupted
        ]
        if not self.retreat:
            return option | {"regroups": bool(passed)}
        check = any("urban" not in own and "assault_arrow" not in foe for own, foe in passed)
        return option | {"checks": check + any(self.tags(name) & ENEMY for name in entered)}
