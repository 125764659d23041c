"""Generates and solves a data set in shards on a Dask cluster, and writes it as Parquet."""

import argparse

import dask.dataframe as dd
import pandas as pd
from distributed import Client

import keymaze

COLUMNS = {
    "id": "string",
    "number": "int64",
    "map": "string",
    "moves": "int64",
    "fewest_turns": "int64",
    "solution": "string",
}


def make_shard(index: int, shards: int, count: int, seed: int) -> pd.DataFrame:
    # Dask gives each task a thread, so keymaze starts none of its own.
    levels = keymaze.generate_many(
        12,
        12,
        ground="ice",
        gems=2,
        moves=(15, 20),
        unique=True,
        count=count,
        seed=seed,
        shard=(index, shards),
        threads=1,
    )
    rows = []
    for level in levels:
        best, straightest = keymaze.solve(level), keymaze.solve(level, minimize="turns")
        rows.append(
            (
                level.meta["id"],
                level.meta["number"],
                "\n".join(level.rows),
                best.moves,
                straightest.turns,
                best.solution,
            )
        )
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def keep_first(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values("number").drop_duplicates("id")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="where the Parquet files go; every worker must reach it")
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scheduler", help="the address of a cluster (default: a new local one)")
    args = parser.parse_args()

    with Client(args.scheduler):
        empty = pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)
        shards = dd.from_map(
            make_shard, range(1, args.shards + 1), args=[args.shards, args.count, args.seed], meta=empty
        )
        # Two shards may make the same level. A shuffle brings the two together.
        shards.shuffle("id").map_partitions(keep_first).to_parquet(args.folder, write_index=False)


if __name__ == "__main__":
    main()
