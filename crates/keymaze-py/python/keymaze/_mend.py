"""Repairs that are proved."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._level import Level, unwrap, wrap
from ._options import Cell, Expect, allowance, expected, whole
from ._results import Failure, cells_of


@dataclass(slots=True, kw_only=True)
class Fix:
    """Some `edits`, each a cell and what it becomes, and the `level` that they make, with its par and a best route."""

    edits: dict[Cell, Literal["wall", "ground"]]
    moves: int
    solution: str
    level: Level


@dataclass(slots=True, kw_only=True)
class Mending:
    """How a level fails its check, and the fixes of the least size that works.

    `complete` says whether `fixes` are all that there are. It is false where `count` or a limit cut them short.
    """

    status: Literal["passed", "mended", "failed"]
    failures: list[Failure]
    fixes: list[Fix]
    complete: bool


def mend(
    level: Level,
    *,
    expect: Expect | None = None,
    edits: int = 2,
    count: int = 10,
    keep: Iterable[Cell] = (),
    only: Literal["add", "remove"] | None = None,
    open_border: bool = False,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Mending:
    """The fewest walls to add or remove so that the level can be won, and meets its own `expect` and this one.

    No fix edits a cell in `keep`, or opens the outer wall unless `open_border` allows it.
    """
    limits = allowance(timeout, max_memory)
    reach = whole("edits", edits), whole("count", count)
    kept = [(whole("keep", row), whole("keep", column)) for row, column in keep]
    fields, levels = _native.mend(
        unwrap(level), expected(expect), reach, (kept, only, bool(open_border)), limits
    )
    fixes = [
        Fix(
            edits={cells_of([edit["at"]])[0]: edit["tile"] for edit in fix["edits"]},
            moves=fix["moves"],
            solution=fix["solution"],
            level=wrap(mended),
        )
        for fix, mended in zip(fields["fixes"], levels, strict=True)
    ]
    return Mending(
        status=fields["status"], failures=fields["failures"], fixes=fixes, complete=fields["complete"]
    )
