"""How a check shares GPUs: it waits for its turn, and tells a GPU that others have filled from one that fails."""

import fcntl
import json
import os
import re
import subprocess
import sys
import time

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional

# In MiB. With less than the first free, a check could take the last memory from a running job. With the second, any
# framework has room: old ones load all their kernels at once.
LEAST_FREE, AMPLE_FREE = 256, 3072
UNKNOWN_GPU = {"name": "GPU", "capability": None, "free": None, "total": 0, "closed": None}  # type: Dict[str, Any]
_NO_MEMORY = re.compile(
    r"out of memory|OutOfMemory|OUT_OF_MEMORY|cudaErrorMemoryAllocation|_STATUS_ALLOC_FAILED|ResourceExhausted|"
    r"RESOURCE_EXHAUSTED"
)
# What cuBLAS, cuDNN and cuFFT say when they find no memory, and for other faults too.
_PERHAPS_NO_MEMORY = re.compile(
    r"_STATUS_(NOT_INITIALIZED|INTERNAL_ERROR|EXECUTION_FAILED)|CUFFT_(INTERNAL_ERROR|ALLOC_FAILED)|"
    r"unable to find an engine|Unable to find a valid cuDNN algorithm"
)
_TAKEN = re.compile(r"busy or unavailable|DevicesUnavailable|DEVICE_UNAVAILABLE")


def wait_for_turn(show_life):
    # type: (Callable[[], None]) -> None
    """Wait until no other check program uses the GPUs. The turn lasts until this process has gone."""
    while "DLSTACK_GPU_TURN" in os.environ:
        try:
            fcntl.flock(int(os.environ["DLSTACK_GPU_TURN"]), fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        except BlockingIOError:
            show_life()
            time.sleep(0.25)


def look_at_gpus():
    # type: () -> List[Dict[str, Any]]
    """Return what libcuda.py says of each GPU, or nothing if it fails. The framework then says why in its own words."""
    done = subprocess.run([sys.executable, "libcuda.py"], stdout=subprocess.PIPE)
    return [] if done.returncode else list(json.loads(done.stdout.decode().splitlines()[-1]))


def why_not_free(gpu):
    # type: (Dict[str, Any]) -> Optional[str]
    if gpu["free"] is not None and gpu["free"] < LEAST_FREE:
        return "other jobs have filled its memory"
    return str(gpu["closed"]) if gpu["closed"] else None


def why_crowded_out(gpu, error):
    # type: (Dict[str, Any], str) -> Optional[str]
    """Return how other jobs caused a check's error, or None if it is the stack's or the GPU's own."""
    is_tight = gpu["free"] is not None and gpu["free"] < min(AMPLE_FREE, gpu["total"] / 2)
    if _NO_MEMORY.search(error) or (is_tight and _PERHAPS_NO_MEMORY.search(error)):
        return "too little of its memory is free"
    return "it is busy or unavailable" if _TAKEN.search(error) else None
