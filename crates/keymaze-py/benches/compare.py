"""The package beside the Rust library, and beside networkx, on one thread and with parsing included.

Run it from the repository's root, with a release build of the package installed.
"""

import random
import subprocess
import tempfile
import time
from pathlib import Path

import networkx as nx

import keymaze

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
State = tuple[int, int, int]


def swipe_bo(side: int, gems: int, seed: int) -> list[str]:
    """A walled map with 15% walls and 1% arrows."""
    dice = random.Random(seed)
    cells = dice.choices(".#UDLR", weights=[336, 60, 1, 1, 1, 1], k=(side - 2) ** 2)
    for index, tile in zip(dice.sample(range(len(cells)), gems + 2), "SE" + "K" * gems, strict=True):
        cells[index] = tile
    inner = ("#" + "".join(cells[start : start + side - 2]) + "#" for start in range(0, len(cells), side - 2))
    return ["#" * side, *inner, "#" * side]


def text_of(maps: list[list[str]]) -> str:
    return "".join(f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n" for rows in maps)


def with_networkx(rows: list[str]) -> int:
    """The fewest swipes, or 0 without a way: the graph of states, then its shortest path."""
    cells = {(y, x): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    gems = {cell: 1 << index for index, cell in enumerate(cell for cell in cells if cells[cell] == "K")}
    won, every_gem = (-1, -1, -1), (1 << len(gems)) - 1

    def swipe(y: int, x: int, held: int, step: tuple[int, int]) -> State | None:
        arrows = set()
        while (tile := rows[y + step[0]][x + step[1]]) != "#":
            y, x = y + step[0], x + step[1]
            held |= gems.get((y, x), 0)
            if tile == "E" and held == every_gem:
                return won
            if tile in STEPS:
                if (y, x, held) in arrows:
                    return None
                arrows.add((y, x, held))
                step = STEPS[tile]
        return None if rows[y][x] in STEPS else (y, x, held)

    start = next((y, x, 0) for (y, x), tile in cells.items() if tile == "S")
    graph, waiting = nx.DiGraph(), [start]
    graph.add_nodes_from([start, won])
    for state in waiting:
        for end in filter(None, (swipe(*state, step) for step in STEPS.values())):
            if end not in graph:
                waiting.append(end)
            graph.add_edge(state, end)
    try:
        return int(nx.shortest_path_length(graph, start, won))
    except nx.NetworkXNoPath:
        return 0


def with_package(path: Path) -> tuple[float, int]:
    started = time.perf_counter()
    levels = keymaze.load_all(path)
    total = sum(result.moves or 0 for result in keymaze.solve_many(levels, threads=1))
    return time.perf_counter() - started, total


def with_rust(path: Path) -> tuple[float, int]:
    command = ["cargo", "run", "-q", "--release", "-p", "keymaze", "--example", "batch", str(path)]
    seconds, total = subprocess.check_output(command, text=True).split()
    return float(seconds), int(total)


def main(path: Path) -> None:
    print("| batch | Python | Rust | ratio |\n| --- | --- | --- | --- |")
    for count, side, gems in [(200, 200, 7), (20_000, 12, 2)]:
        path.write_text(text_of([swipe_bo(side, gems, seed) for seed in range(count)]))
        runs = [(with_package(path), with_rust(path)) for _ in range(9)]
        (ours, total), (rust, same) = min(run[0] for run in runs), min(run[1] for run in runs)
        assert total == same
        print(
            f"| {count} maps of {side} x {side}, {gems} keys | {ours * 1e3:.0f} ms | {rust * 1e3:.0f} ms | {ours / rust:.2f} |"
        )

    maps = [swipe_bo(200, 7, seed) for seed in range(5)]
    path.write_text(text_of(maps))
    started = time.perf_counter()
    same = sum(map(with_networkx, maps))
    theirs = time.perf_counter() - started
    ours, total = min(with_package(path) for _ in range(9))
    assert total == same
    print(
        f"\nOn the first 5 large maps: networkx {theirs:.1f} s, keymaze {ours * 1e3:.1f} ms, {theirs / ours:.0f}x"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "maps.in"))
