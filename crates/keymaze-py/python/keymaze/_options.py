"""The keyword arguments that several calls share."""

import operator
import os
from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from ._errors import InputError

Cell = tuple[int, int]
Objective = Literal["moves", "keys", "cells", "turns", "pushes", "cost"]
Status = Literal["unfinished", "won", "lost", "illegal", "limit"]
PathLike = str | os.PathLike[str]


class CommonRules(TypedDict, total=False):
    """Every rule but `gems`, which for the generators is a count of tiles."""

    ground: Literal["floor", "ice"]
    edge: Literal["wall", "deadly", "wrap", "exit"]
    goal: Literal["exit", "collect"]
    finish: Literal["touch", "stop"]
    portals: Literal["touch", "stop"]
    directions: Literal[4, 8]
    walkers: int
    push: Literal["step", "kick", "chain"]
    grip: bool


class Rules(CommonRules, total=False):
    """The rules of a level. Each overrides that of the file or its format."""

    gems: int | Literal["all"]


class Reading(Rules, total=False):
    """How to read levels."""

    format: PathLike | None
    mapping: PathLike | None
    start: Cell | None
    max_memory: int | None


class Shape(CommonRules, total=False):
    """What a generated level holds, and what is proved of it. `moves` is a par, or its least and greatest."""

    walls: int | None
    gems: int
    keys: int
    arrows: int
    portal_pairs: int
    locks: int
    switches: int
    moves: int | tuple[int, int] | None
    unique: bool
    no_softlocks: bool
    no_skips: bool
    hardest: bool
    effort: int | None


def rules_among(keywords: Mapping[str, object], known: Mapping[str, object]) -> dict[str, object]:
    """The keywords that are rules. One that is not `known` at all is refused, as Python would."""
    for name in keywords:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}: expected one of {', '.join(known)}")
    return {name: plain(value) for name, value in keywords.items() if name in Rules.__annotations__}


def plain(value: Any) -> Any:
    """Python's own value for a NumPy scalar or array, and any other as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def whole(name: str, value: Any) -> int:
    """An argument that counts something. `1e9` will do."""
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        raise TypeError(f"expected a whole number for `{name}`, found {value!r}") from None
    if not 0 <= number < 2**64:
        raise InputError(f"expected `{name}` from 0 to 2**64 - 1, found {number}")
    return number


def allowance(timeout: float | None, max_memory: int | None) -> tuple[float | None, int | None]:
    return None if timeout is None else float(timeout), None if max_memory is None else whole(
        "max_memory", max_memory
    )


def thread_count(threads: int | None) -> int:
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if threads < 1:
        raise InputError(f"expected 1 or more threads, found {threads}")
    return threads
