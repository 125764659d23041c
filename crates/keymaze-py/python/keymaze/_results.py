"""What the calls return. The fields are those of the command's JSON, with cells counted from 0."""

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._options import Cell

Status = Literal["unfinished", "won", "lost", "illegal", "limit"]


class _Fields:
    __slots__ = ()

    def __repr__(self) -> str:
        """Leaves out what does not apply, and shortens a long route."""
        values = ((field, getattr(self, field.name)) for field in dataclasses.fields(self))  # type: ignore[arg-type]
        texts = (f"{field.name}={value!r}" for field, value in values if _applies(value, field.default))
        shown = (text if len(text) <= 120 else f"{text[:100]}...{text[-10:]}" for text in texts)
        return f"{type(self).__name__}({', '.join(shown)})"

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """A field that an earlier release did not pickle has its default."""
            field = self.__dataclass_fields__.get(name)
            if field is None or field.default is dataclasses.MISSING:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return field.default


def _applies(value: object, default: object) -> bool:
    return value not in (None, (), default) and (value is not False or default is True)


@dataclass(slots=True, kw_only=True, repr=False)
class Found(_Fields):
    """A winning route that is not proved best."""

    moves: int
    keys: int
    cells: int
    turns: int
    solution: str
    pushes: int | None = None
    cost: int | None = None


@dataclass(slots=True, repr=False)
class Result(_Fields):
    """A best route, or why there is none, or what was known when a limit came."""

    status: Literal["solved", "unsolvable", "limit"]
    moves: int | None = None
    keys: int | None = None
    cells: int | None = None
    turns: int | None = None
    solution: str | None = None
    reason: str | None = None
    reason_code: str | None = None
    lower_bound: int | None = None
    best_found: Found | None = None
    pushes: int | None = None
    cost: int | None = None
    lurd: str | None = None


@dataclass(slots=True, kw_only=True, repr=False)
class Skip(_Fields):
    """Something that a winning route can do without."""

    tile: str
    name: str | None
    at: tuple[Cell, ...]
    route: str


@dataclass(slots=True, kw_only=True, repr=False)
class Analysis(Result):
    """Par, and what counting every state shows.

    Where the states are too many to count, `missing` names what is unknown. `softlock_free`, `skips` and
    `unreachable` are often proved all the same, and their routes then need not be shortest ones.
    """

    states: int | None = None
    softlocks: int | None = None
    softlock_free: bool | None = None
    softlock_route: str | None = None
    optimal_solutions: int | None = None
    optimal_solutions_capped: bool = False
    skips: tuple[Skip, ...] = ()
    unreachable: tuple[Cell, ...] = ()
    solvable: bool | None = None
    missing: tuple[str, ...] = ()
    cause: str | None = None
    difficulty: float | None = None


@dataclass(slots=True, kw_only=True, repr=False)
class Replay(_Fields):
    """What came of playing a route. `failed_at` and `won_at` count moves from 1.

    `at` is the cell where the walker ended, or with several walkers a tuple of their cells.
    """

    status: Status
    moves: int
    keys: int
    cells: int
    turns: int
    reason: str | None
    failed_at: int | None
    pushes: int | None = None
    cost: int | None = None
    reason_code: str | None = None
    at: Cell | tuple[Cell, ...] | None = None
    won_at: int | None = None
    lower_bound: int | None = None


class Failure(TypedDict):
    """One way in which a level fails its check, and a `route` that shows it."""

    field: str
    expected: int | dict[str, int] | str
    found: int | dict[str, int] | str
    route: str


@dataclass(slots=True, kw_only=True, repr=False)
class Check(_Fields):
    """Whether a level can be won, its `solution` wins, and it meets its `expect`. Only `passed` is true."""

    status: Literal["passed", "failed", "limit"]
    failures: list[Failure] = dataclasses.field(default_factory=list)
    reason: str | None = None
    reason_code: str | None = None
    lower_bound: int | None = None

    def __bool__(self) -> bool:
        return self.status == "passed"


@dataclass(slots=True, kw_only=True, repr=False)
class Advice(_Fields):
    """The fewest moves that still win, or None where none do; and every first move of such a route."""

    moves_left: int | None
    best_moves: tuple[str, ...]


@dataclass(slots=True, kw_only=True)
class Held:
    """What the walkers hold: their gems, the names of their keys, and the unspent small keys of each name."""

    gems: int
    keys: frozenset[str]
    small_keys: dict[str, int]


@dataclass(slots=True, kw_only=True, repr=False, frozen=True)
class Tile(_Fields):
    """One cell, as a legend describes it."""

    tile: str
    name: str | None = None
    direction: str | None = None
    open: bool = False
    ground: str | None = None
    slant: str | None = None
    flips: bool = False
    to: str | None = None
    into: str = "pit"
    holds: bool = True
    pattern: str | None = None
    count: int | None = None
    deadly: bool = False
    walls: tuple[str, ...] = ()
    cost: int = 1
    block: bool | str = False
    start: bool = False
    at_exit: str = "leave"
    stops_blocks: bool = False


def tile_of(fields: str | dict[str, Any] | None) -> Tile:
    if fields is None:
        raise IndexError("the cell lies outside the map")
    if isinstance(fields, str):
        return Tile(tile=fields)
    fields["walls"] = tuple(fields.get("walls", ()))
    return Tile(**fields)


def result_of(fields: tuple[Any, ...] | dict[str, Any]) -> Result:
    return Result(*fields) if isinstance(fields, tuple) else Result(**_with_found(fields))


def replay_of(fields: dict[str, Any]) -> Replay:
    at = fields["at"]
    fields["at"] = cells_of([at])[0] if isinstance(at, str) else cells_of(at)
    return Replay(**fields)


def analysis_of(fields: dict[str, Any]) -> Analysis:
    fields["skips"] = tuple(Skip(**skip | {"at": cells_of(skip["at"])}) for skip in fields.get("skips", ()))
    fields["unreachable"] = cells_of(fields.get("unreachable", []))
    fields["missing"] = tuple(fields.get("missing", ()))
    fields.setdefault("solvable", fields["status"] == "solved")
    return Analysis(**_with_found(fields))


def _with_found(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"best_found": Found(**fields["best_found"])} if "best_found" in fields else fields


def cells_of(texts: list[str]) -> tuple[Cell, ...]:
    return tuple((int(row) - 1, int(column) - 1) for row, column in (text.split(":") for text in texts))
