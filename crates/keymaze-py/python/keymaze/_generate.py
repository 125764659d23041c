"""New levels with proven properties. They are the same as those of `keymaze generate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._errors import InputError
from ._level import Level, wrap
from ._options import Shape, allowance, rules_among, thread_count, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

_CHUNK = 4096
_FLAGS = ("unique", "no_softlocks", "no_skips", "hardest")


def generate(
    width: int,
    height: int,
    *,
    seed: int = 0,
    number: int = 1,
    timeout: float | None = None,
    max_memory: int | None = None,
    **shape: Unpack[Shape],
) -> Level:
    """The level with this `number` in the series of this shape and `seed`. It depends on nothing else."""
    return wrap(
        _native.generate(
            _request(width, height, shape),
            whole("seed", seed),
            [whole("number", number)],
            1,
            allowance(timeout, max_memory),
        )[0]
    )


def generate_many(
    width: int,
    height: int,
    *,
    count: int,
    seed: int = 0,
    shard: tuple[int, int] = (1, 1),
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | None = None,
    **shape: Unpack[Shape],
) -> list[Level]:
    """The levels numbered 1 to `count`, less repeats of an `id`. Shard (i, n) takes every nth, from i on."""
    first, step = shard
    if not 1 <= first <= step:
        raise InputError(f"expected a shard (i, n) with i from 1 to n, found {shard}")
    request, levels = _request(width, height, shape), dict[str, Level]()
    for start in range(first, count + 1, step * _CHUNK):
        numbers = range(start, count + 1, step)[:_CHUNK]
        for level in map(
            wrap,
            _native.generate(
                request, whole("seed", seed), numbers, thread_count(threads), allowance(timeout, max_memory)
            ),
        ):
            levels.setdefault(level.meta["id"], level)
    return list(levels.values())


def _request(width: int, height: int, shape: Shape) -> dict[str, object]:
    rules = rules_among(shape, Shape.__annotations__)
    rules.pop("gems", None)  # Here it counts tiles.
    request: dict[str, object] = {"rules": rules}
    for name, value in ({"width": width, "height": height} | dict(shape)).items():
        if name == "moves" and isinstance(value, tuple | list):
            if len(value) != 2:
                raise InputError(f"expected `moves` as a par or as (least, greatest), found {value}")
            request[name] = {"min": whole(name, value[0]), "max": whole(name, value[1])}
        elif name in _FLAGS:
            request[name] = bool(value)
        elif name not in rules and value is not None:
            request[name] = whole(name, value)
    return request
