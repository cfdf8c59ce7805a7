"""A cluster of two processes makes the map that `isoterra export` writes. It is 16,385 a side with ISOTERRA_FULL=1."""

import hashlib
import os
import subprocess
from pathlib import Path

import dask.array
import isoterra
import numpy as np
from distributed import Client, LocalCluster

SIDE, CHUNK = (16385, 2048) if os.environ.get("ISOTERRA_FULL") else (1025, 300)


def digest(block):
    return np.array([[hashlib.sha256(np.ascontiguousarray(block)).hexdigest()]], object)


def peak_mib():
    [line] = [line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM")]
    return int(line.split()[1]) // 1024


def test_a_cluster_makes_the_exported_map_in_bounded_memory(tmp_path):
    flags = f"--preset wild --size {SIDE} --backend cpu".split()
    subprocess.run([os.environ["ISOTERRA"], "export", "-o", tmp_path / "map.r16", *flags], check=True, capture_output=True)
    heights = dask.array.from_array(isoterra.World(preset="wild").grid("height", SIDE), chunks=CHUNK)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        digests = heights.map_blocks(digest, chunks=(1, 1), meta=np.empty((0, 0), object)).compute()
        peaks = list(client.run(peak_mib).values())
    print(f"at {SIDE} a side, the workers' peaks are {peaks} MiB")
    # The whole map is 512 MiB.
    assert len(peaks) == 2 and max(peaks) < 300

    exported = np.memmap(tmp_path / "map.r16", "<u2", "r", shape=(SIDE, SIDE))
    for (row, column), found in np.ndenumerate(digests):
        assert found == digest(exported[row * CHUNK:(row + 1) * CHUNK, column * CHUNK:(column + 1) * CHUNK]).item()
    assert digests.shape == (-(-SIDE // CHUNK),) * 2
