"""The settings of a run, and its record of losses: a file for each rank."""

import atexit
import json
import os
from pathlib import Path

SETTINGS = json.loads(os.environ["BENCH_SETTINGS"])
recorded = 0


def record(device: str, loss: float, rank: int) -> None:
    global recorded
    recorded += 1
    with Path(SETTINGS["records"], f"rank{rank}.losses").open("a") as log:
        log.write(f"{device} {loss}\n")
    if recorded == SETTINGS["stop_after"]:
        # A plain exit would wait for the threads of a log writer.
        atexit._run_exitfuncs()
        os._exit(0)
