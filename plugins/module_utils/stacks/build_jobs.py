"""Says how many compilers a host can run at once."""

from __future__ import annotations

import os
import re

from ..facts.files import read


def jobs_for(job_memory: int, root: str = "/") -> int:
    """Return as many as there are cores and free memory for, at `job_memory` MiB each. The user's MAX_JOBS wins."""
    asked = os.environ.get("MAX_JOBS", "")
    if re.fullmatch("[1-9][0-9]*", asked):
        return int(asked)
    by_memory = [limit // job_memory for limit in _memory_limits(root)]
    return max(1, min([len(os.sched_getaffinity(0)), *by_memory]))


def _memory_limits(root: str) -> list[int]:
    """Return, in MiB, the host's free memory and the limit of each control group that this process is in."""
    free = [int(size) >> 10 for size in re.findall(r"^MemAvailable: +(\d+)", read(root, "proc/meminfo"), re.MULTILINE)]
    limits = []
    for controller, group in re.findall(r"^\d+:(memory|):/(.*)", read(root, "proc/self/cgroup"), re.MULTILINE):
        parts = group.split("/") if group else []
        name = "memory.limit_in_bytes" if controller else "memory.max"
        limits += [read(root, "sys/fs/cgroup", controller, *parts[:depth], name) for depth in range(len(parts) + 1)]
    return [*free, *(int(limit) >> 20 for limit in limits if limit.isdigit())]
