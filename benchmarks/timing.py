"""Times whole commands side by side."""

from __future__ import annotations

import contextlib
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Work = Callable[[], object]


@dataclass(frozen=True)
class Row:
    work: str
    against: str
    ours: float
    theirs: float
    target: float
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        digits = 3 if self.ours < 1 else 2
        figures = f"{self.ours:.{digits}f} / {self.theirs:.{digits}f} {self.unit}"
        verdict = "met" if ratio <= self.target else "**missed**"
        return f"| {self.work} | {self.against} | {figures} | {ratio:.2f} | {self.target} | {verdict} |"


def medians(works: Sequence[Work], rounds: int, before: Work = lambda: None) -> list[float]:
    """In seconds. The works take turns at going first, and `before` is not timed."""
    times: list[list[float]] = [[] for _ in works]
    for turn in range(rounds):
        for index in ((turn + step) % len(works) for step in range(len(works))):
            before()
            started = time.perf_counter()
            works[index]()
            times[index].append(time.perf_counter() - started)
    return [statistics.median(each) for each in times]


def call(
    command: Sequence[str | Path], env: Mapping[str, str], expect: int = 0, peaks: list[int] | None = None
) -> None:
    """`peaks` gains readings of that one process's peak memory, in bytes."""
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, env=env, cwd="/", stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        if peaks is not None:
            threading.Thread(target=_watch, args=(process, peaks), daemon=True).start()
        if process.wait() != expect:
            output.seek(0)
            raise SystemExit(f"{command} exited with {process.returncode}:\n{output.read()[-3000:]}")


def _watch(process: subprocess.Popen[bytes], peaks: list[int]) -> None:
    while process.returncode is None:
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks += [int(count) * 1024 for count in re.findall(r"VmHWM:\s+(\d+)", status)]
        time.sleep(0.1)
