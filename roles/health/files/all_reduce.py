"""One rank of a timed all-reduce, which checks every value of every sum. torch.distributed.run starts it.

Usage: all_reduce.py nccl|gloo env|file TIMEOUT
"""

import ctypes
import datetime
import json
import os
import signal
import sys
import time
import traceback

MYPY = False
if MYPY:
    from typing import Any, Dict

VALUES = {"nccl": 64 << 20, "gloo": 2 << 20}  # of four bytes each
UNTIMED_ROUNDS, TIMED_ROUNDS = 2, 5
PR_SET_PDEATHSIG = 1


def weight(rank, round_):
    # type: (int, int) -> int
    """Keep the sums of up to 4,000 ranks whole numbers that single precision holds exactly."""
    return (rank + round_) % 16 + 1


def all_reduce(backend, rendezvous, timeout):
    # type: (str, str, int) -> Dict[str, Any]
    import torch
    import torch.distributed as distributed

    rank, ranks = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    device = "cuda" if backend == "nccl" else "cpu"
    wait = torch.cuda.synchronize if device == "cuda" else lambda: None  # type: Any
    if device == "cuda":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    where = "env://" if rendezvous == "env" else "file://" + os.path.abspath("ranks")
    patience = datetime.timedelta(seconds=timeout)
    distributed.init_process_group(backend, init_method=where, rank=rank, world_size=ranks, timeout=patience)
    pattern = (torch.arange(VALUES[backend], dtype=torch.int32, device=device) % 251 + 1).float()
    wrong, seconds = 0, []
    for round_ in range(UNTIMED_ROUNDS + TIMED_ROUNDS):
        values = pattern * weight(rank, round_)
        # All ranks start the clock together.
        distributed.all_reduce(torch.zeros(1, device=device))
        wait()
        start = time.perf_counter()
        distributed.all_reduce(values)
        wait()
        seconds.append(time.perf_counter() - start)
        wrong += not torch.equal(values, pattern * sum(weight(other, round_) for other in range(ranks)))
    distributed.destroy_process_group()
    return {
        "ranks": ranks,
        "bytes": VALUES[backend] * 4,
        "seconds": sum(seconds[UNTIMED_ROUNDS:]) / TIMED_ROUNDS,
        "sums": len(seconds),
        "wrong": wrong,
    }


if __name__ == "__main__":
    # A launcher that is killed cannot end its ranks.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL))
    try:
        outcome = all_reduce(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    except Exception as error:
        traceback.print_exc()
        outcome = {"error": "{}: {}".format(type(error).__name__, error)}
    with open("rank-{}.jsonl".format(os.environ["RANK"]), "w") as file:
        json.dump(outcome, file)
    # Python's own exit would wait for NCCL's threads, which hang once a rank has failed.
    os._exit("error" in outcome)
