import runpy
import subprocess
import sys
from pathlib import Path

import pandas as pd
from distributed import Client, LocalCluster, get_task_stream

EXAMPLE = Path(__file__).parents[1] / "examples/dataset.py"


def test_a_cluster_makes_the_rows_of_one_process(tmp_path):
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster), get_task_stream() as stream:
        command = [
            EXAMPLE,
            tmp_path,
            "--count",
            "600",
            "--shards",
            "7",
            "--scheduler",
            cluster.scheduler_address,
        ]
        subprocess.run([sys.executable, *command], check=True, timeout=300)
    assert len({task["worker"] for task in stream.data}) == 2

    alone = runpy.run_path(str(EXAMPLE))["make_shard"](1, 1, 600, 0)
    merged = pd.read_parquet(tmp_path).sort_values("number")
    assert merged.values.tolist() == alone.values.tolist()
    assert len(merged) == 600
