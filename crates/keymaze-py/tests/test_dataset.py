import runpy
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster, get_task_stream

import keymaze

EXAMPLE = Path(__file__).parents[1] / "examples/dataset.py"


def new_cluster():
    return LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address="127.0.0.1:0")


def command(folder, *flags):
    return [sys.executable, EXAMPLE, folder, "--count", "400", "--shards", "20", *flags]


def test_a_killed_run_resumes_and_makes_the_rows_of_one_process(tmp_path):
    def shards():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("_shards/*.parquet")}

    with (
        new_cluster() as cluster,
        subprocess.Popen(command(tmp_path, "--scheduler", cluster.scheduler_address)) as run,
    ):
        while not shards() and run.poll() is None:
            time.sleep(0.01)
        run.kill()
        for nanny in cluster.workers.values():
            nanny.process.process.kill()
    survivors = shards()
    assert 0 < len(survivors) < 20

    with new_cluster() as cluster, Client(cluster), get_task_stream() as stream:
        subprocess.run(command(tmp_path, "--scheduler", cluster.scheduler_address), check=True, timeout=300)
    assert len({task["worker"] for task in stream.data}) == 2
    assert survivors.items() <= shards().items()

    merged = pd.read_parquet(tmp_path).sort_values("number")
    assert merged.values.tolist() == runpy.run_path(str(EXAMPLE))["make_shard"](1, 1, 400, 0).values.tolist()
    assert (len(merged), set(merged["split"])) == (400, {"train", "test"})
    assert [keymaze.solve(keymaze.parse(text)).moves for text in merged["level"]] == merged["moves"].tolist()


def test_a_folder_of_anything_else_is_refused(tmp_path):
    claim = runpy.run_path(str(EXAMPLE))["claim"]
    claim(tmp_path / "ours", {"seed": 0})
    with pytest.raises(SystemExit, match="seed is 0, not 1"):
        claim(tmp_path / "ours", {"seed": 1})
    with pytest.raises(SystemExit, match=r"no _manifest\.json"):
        claim(tmp_path, {"seed": 0})
