"""Levels: built from rows, parsed from text, or loaded from files."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import InputError
from ._options import Cell, PathLike, Reading, Rules, allowance, plain, rules_among, whole
from ._results import Tile, tile_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Level:
    """A valid level, which never changes. Its rows are in the default characters, or those of `legend`."""

    __slots__ = ("_inner",)

    def __init__(
        self,
        rows: str | Iterable[Iterable[str]],
        *,
        legend: Mapping[str, str | Mapping[str, Any]] | None = None,
        title: str | None = None,
        meta: Mapping[str, Any] | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        text = rows if isinstance(rows, str) else "\n".join("".join(row) for row in rows)
        fields = {
            "map": text,
            "rules": rules_among(rules, Rules.__annotations__),
            "legend": legend,
            "title": title,
            "meta": meta,
        }
        self._inner = _native.Level.build(json.dumps(fields, allow_nan=False, default=_for_json))

    @property
    def height(self) -> int:
        return self._inner.shape()[0]

    @property
    def width(self) -> int:
        return self._inner.shape()[1]

    @property
    def rows(self) -> list[str]:
        """The map in the default characters, or in those of `legend`."""
        return list(json.loads(self._inner.dump()[0])["map"])

    @property
    def legend(self) -> dict[str, Any]:
        """The characters of `rows` that are not the default ones."""
        return dict(json.loads(self._inner.dump()[0]).get("legend", {}))

    @property
    def starts(self) -> list[Cell]:
        return self._inner.starts()

    @property
    def rules(self) -> dict[str, Any]:
        """Its rules, with `gems` only where that is a number, so that they suit `generate` too."""
        return {
            name: value for name, value in self._inner.rules().items() if (name, value) != ("gems", "all")
        }

    @property
    def title(self) -> str | None:
        return self._inner.notes()[0]

    @property
    def expect(self) -> dict[str, Any]:
        return self._inner.notes()[1]

    @property
    def solution(self) -> str | None:
        """The route that was saved with the level."""
        return self._inner.notes()[2]

    @property
    def meta(self) -> dict[str, Any]:
        return self._inner.notes()[3] or {}

    def tile(self, row: int, column: int) -> Tile:
        return tile_of(self._inner.tile(row, column) if min(row, column) >= 0 else None)

    def to_text(self, format: PathLike = "toml") -> str:
        """The level in any format that can hold it."""
        return self._inner.write(os.fspath(format))

    def svg(self, route: str | None = None, *, cell: int | None = None) -> str:
        """A picture, with `cell` pixels for each cell."""
        return self._inner.draw(route or "", cell, False).decode()

    def png(self, route: str | None = None, *, cell: int | None = None) -> bytes:
        """The picture of `svg`, as a PNG file."""
        return self._inner.draw(route or "", cell, True)

    def _repr_png_(self) -> bytes | None:
        """What Jupyter shows, unless the map is too large to draw."""
        return (
            self.png(cell=max(2, min(32, 800 // max(self._inner.shape()))))
            if max(self._inner.shape()) <= 500
            else None
        )

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        return f"<Level{title} {self.width}x{self.height} on {self.rules['ground']}>"

    def __eq__(self, other: object) -> bool:
        return self._inner.dump() == other._inner.dump() if isinstance(other, Level) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner.dump())

    def __getstate__(self) -> tuple[str, str]:
        return self._inner.dump()

    def __setstate__(self, state: tuple[str, str]) -> None:
        self._inner = _native.Level.restore(*state)


def _for_json(value: object) -> object:
    if plain(value) is value:
        raise TypeError(f"expected what JSON can hold, found {type(value).__name__}")
    return plain(value)


def wrap(inner: _native.Level) -> Level:
    level = Level.__new__(Level)
    level._inner = inner
    return level


def unwrap(level: Level) -> _native.Level:
    if not isinstance(level, Level):
        raise TypeError(f"expected a Level, found {type(level).__name__}: use `parse`, `load` or `Level`")
    return level._inner


def parse(text: str | bytes, *, level: int | str | None = None, **reading: Unpack[Reading]) -> Level:
    """The one level in `text`, or the one with the number (from 1) or title `level`."""
    return _one(_bytes(text), level, reading)


def parse_all(text: str | bytes, **reading: Unpack[Reading]) -> list[Level]:
    """Every level in `text`."""
    return _read(_bytes(text), None, reading)


def load(path: PathLike, *, level: int | str | None = None, **reading: Unpack[Reading]) -> Level:
    """The one level in a file, or the one with the number (from 1) or title `level`."""
    return _one(Path(path), level, reading)


def load_all(path: PathLike, **reading: Unpack[Reading]) -> list[Level]:
    """Every level in a file."""
    return _read(Path(path), None, reading)


def _bytes(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected text or bytes, found {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text


def _read(source: bytes | Path, number: int | None, reading: Reading) -> list[Level]:
    rules = rules_among(reading, Reading.__annotations__)
    if isinstance(source, Path):
        source.stat()  # A missing file raises Python's own error.
    format, mapping, start = reading.get("format"), reading.get("mapping"), reading.get("start")
    levels = _native.read(
        source,
        number,
        os.fspath(format) if format else None,
        Path(mapping) if mapping else None,
        None if start is None else (whole("start", start[0]), whole("start", start[1])),
        rules,
        allowance(None, reading.get("max_memory")),
    )
    return [wrap(level) for level in levels]


def _one(source: bytes | Path, wanted: int | str | None, reading: Reading) -> Level:
    wanted = plain(wanted)
    if isinstance(wanted, int):
        levels = _read(source, wanted, reading) if wanted > 0 else []
    else:
        levels = [level for level in _read(source, None, reading) if wanted is None or level.title == wanted]
    if wanted is None and len(levels) != 1:
        raise InputError(
            f"expected one level, found {len(levels)}: give `level=`, or use `load_all` or `parse_all`"
        )
    if not levels:
        raise InputError(f"there is no level {wanted!r}: expected a title, or a number counted from 1")
    return levels[0]
