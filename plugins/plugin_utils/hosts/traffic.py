"""Says how much a machine has received, and how fast, while a long step runs.

The installers have no progress to read, so this is the traffic of the machine's busiest interface, whatever its cause.
"""

from __future__ import annotations

import contextlib
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping

from ..model.amounts import size

_NOTICEABLE = 1_000_000
PROGRESS_MARK = "\nprogress: "


def received(proc_net_dev: str) -> dict[str, int]:
    """Return by interface the bytes received, from the text of /proc/net/dev."""
    return {name: int(count) for name, count in re.findall(r"^\s*(\S+):\s*(\d+)", proc_net_dev, re.MULTILINE)}


def described(first: Mapping[str, int], before: Mapping[str, int], now: Mapping[str, int], seconds: float) -> str:
    """Return the amount since `first` and the rate since `before`, or "" until there is a download to speak of."""
    # Interfaces are not added up: a bridge repeats its port's bytes.
    gained = {name: count - first[name] for name, count in now.items() if name in first and name in before}
    busiest = max(gained, key=gained.__getitem__, default=None)
    if busiest is None or gained[busiest] < _NOTICEABLE:
        return ""
    return f"{size(gained[busiest])} received, {size(max(now[busiest] - before[busiest], 0) / seconds)}/s"


@contextlib.contextmanager
def metered(read: Callable[[], str], say: Callable[[str], None], every: float, after: float = 0) -> Iterator[None]:
    """Call `say` with the traffic at intervals, while the body runs.

    `read` returns the machine's /proc/net/dev and, after PROGRESS_MARK, any line that is to be said in its place.
    A body that ends within `after` seconds never calls it.
    """
    finished = threading.Event()

    def watch() -> None:
        if finished.wait(after):
            return
        first = before = received(read())
        then = time.monotonic()
        while not finished.wait(every):
            counters, _, progress = read().partition(PROGRESS_MARK)
            now = received(counters)
            if line := progress.strip() or described(first, before, now, time.monotonic() - then):
                say(line)
            before, then = now, time.monotonic()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def local_counters() -> str:
    """Return this machine's /proc/net/dev, or "" if it has none."""
    with contextlib.suppress(OSError), open("/proc/net/dev", encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""
