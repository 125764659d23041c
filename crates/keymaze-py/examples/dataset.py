"""Generates and solves a data set in shards on a Dask cluster, and writes it as Parquet.

A run that is killed goes on where it stopped when it is started again. `pandas.read_parquet(FOLDER)` reads the result.
"""

import argparse
import json
import os
import sys
import uuid
import zlib
from pathlib import Path
from typing import Any

import pandas as pd
from distributed import Client, as_completed

import keymaze

REQUEST = {"width": 12, "height": 12, "ground": "ice", "gems": 2, "moves": [15, 20], "unique": True}
COLUMNS = {
    "id": "string",
    "number": "int64",
    "split": "string",
    "level": "string",
    "map": "string",
    "moves": "int64",
    "fewest_turns": "int64",
    "solution": "string",
}
LEVELS_IN_A_PART = 100_000

# Readers of Parquet pass over the names that begin with `_` or `.`.
MANIFEST = "_manifest.json"
SHARDS = "_shards"


def write_whole(path: Path, content: bytes) -> None:
    """Whatever stops the process, `path` is either absent or complete."""
    draft = path.with_name(f".{uuid.uuid4()}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(folder: Path, manifest: dict[str, Any]) -> None:
    """Makes `folder` that of this data set, unless it holds anything else."""
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / MANIFEST).exists():
        found = json.loads((folder / MANIFEST).read_text())
        for key, value in manifest.items():
            if found.get(key) != value:
                sys.exit(
                    f"{folder} holds a data set whose {key} is {found.get(key)}, not {value}: use another folder"
                )
    elif any(path.suffix != ".draft" for path in folder.iterdir()):
        sys.exit(f"{folder} has files but no {MANIFEST}: use an empty folder")
    else:
        write_whole(folder / MANIFEST, json.dumps(manifest, indent=2).encode())
    (folder / SHARDS).mkdir(exist_ok=True)


def scatter(id: str) -> int:
    return zlib.crc32(id.encode())


def row_of(level: keymaze.Level) -> tuple[object, ...]:
    # The split follows from the id, so a level is on the same side under every seed, turned or mirrored.
    split = "test" if scatter(level.id) % 10 == 0 else "train"
    best, straightest = keymaze.solve(level), keymaze.solve(level, minimize="turns")
    whole, rows = level.to_text("jsonl").strip(), "\n".join(level.rows)
    return level.id, level.meta["number"], split, whole, rows, best.moves, straightest.turns, best.solution


def make_shard(
    index: int, shards: int, count: int, seed: int, request: dict[str, Any] = REQUEST
) -> pd.DataFrame:
    # Dask gives each task a thread, so keymaze starts none of its own.
    levels = keymaze.generate_many(
        **request, count=count, seed=seed, shard=(index, shards), skip_missed=True, threads=1
    )
    return pd.DataFrame(map(row_of, levels), columns=list(COLUMNS)).astype(COLUMNS)


def write_shard(path: Path, index: int, manifest: dict[str, Any]) -> None:
    rows = make_shard(index, manifest["shards"], manifest["count"], manifest["seed"], manifest["request"])
    write_whole(path, rows.to_parquet(index=False))


def write_part(path: Path, part: int, parts: int, shards: list[Path]) -> int:
    """Two shards may make the same level. Both fall in one part, which keeps the first."""
    tables = (pd.read_parquet(shard) for shard in shards)
    rows = pd.concat(table.loc[[scatter(id) // 10 % parts == part for id in table["id"]]] for table in tables)
    rows = rows.sort_values("number").drop_duplicates("id")
    write_whole(path, rows.to_parquet(index=False))
    return len(rows)


def build(client: Client, folder: Path, manifest: dict[str, Any]) -> int:
    """Makes the shards that are missing, merges all, and gives the number of levels."""
    shards = {index: folder / SHARDS / f"{index:05}.parquet" for index in range(1, manifest["shards"] + 1)}
    missing = [index for index, path in shards.items() if not path.exists()]
    print(f"{len(shards) - len(missing)} of {len(shards)} shards are done", flush=True)
    for made in as_completed(
        [client.submit(write_shard, shards[index], index, manifest, pure=False) for index in missing]
    ):
        made.result()
    parts = 1 + manifest["count"] // LEVELS_IN_A_PART
    merges = [
        client.submit(
            write_part, folder / f"part.{part}.parquet", part, parts, list(shards.values()), pure=False
        )
        for part in range(parts)
    ]
    return sum(client.gather(merges))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the Parquet files go; every worker must reach it")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--request", type=json.loads, default=REQUEST, help="keywords of `generate_many`, as JSON"
    )
    parser.add_argument("--scheduler", help="the address of a cluster (default: a new local one)")
    args = parser.parse_args()
    if min(args.count, args.shards) < 1:
        parser.error("expected a --count and --shards of 1 or more")
    try:
        keymaze.generate_many(**args.request, count=1, seed=args.seed, skip_missed=True)
    except (keymaze.InputError, TypeError) as error:
        parser.error(str(error))

    # Another version may make other levels from the same seed.
    manifest = {key: getattr(args, key) for key in ("request", "count", "shards", "seed")}
    manifest["keymaze"] = keymaze.__version__
    claim(args.folder, manifest)
    with Client(args.scheduler) as client:
        kept = build(client, args.folder.resolve(), manifest)
    print(f"wrote {kept} levels; {args.count - kept} were repeats, or were not found")


if __name__ == "__main__":
    main()
