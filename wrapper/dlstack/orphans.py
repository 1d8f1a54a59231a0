"""Ends what a command has started, also when the command itself is killed and can do nothing about it."""

from __future__ import annotations

import contextlib
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import psutil

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

_GRACE_SECONDS = 5
_MARK = "DLSTACK_COMMAND_ID"
# A pipe closes however its writer ends. Only if no line came first is a Python started.
_WATCHER = 'read -r _ || exec "$@"'


@contextlib.contextmanager
def watched(*scratch_parents: Path) -> Iterator[None]:
    """If this process dies in the block, another ends all that it started there, and deletes their scratch folders."""
    mark, outer = secrets.token_hex(8), os.environ.get(_MARK)
    tidy_up = [sys.executable, "-P", "-m", __name__, mark, *(str(parent.absolute()) for parent in scratch_parents)]
    watcher = subprocess.Popen(
        ["/bin/sh", "-c", _WATCHER, "dlstack-watcher", *tidy_up],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    os.environ[_MARK] = mark
    try:
        with _exiting_on_signals():
            yield
    except (KeyboardInterrupt, SystemExit):
        _tidy_up(mark, scratch_parents)
        raise
    finally:
        del os.environ[_MARK]
        if outer:
            os.environ[_MARK] = outer
        watcher.communicate(b"done\n")


def end(processes: Sequence[psutil.Process]) -> None:
    """Ask the processes to end, and kill those that do not."""
    for send in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with contextlib.suppress(psutil.Error):
                send(process)
        for _ in range(_GRACE_SECONDS * 20):
            if not any(map(_is_alive, processes)):
                return
            time.sleep(0.05)


@contextlib.contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Turn a termination or a hang-up into an exit, which tidies up before the shell's next prompt."""
    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [n for n in (signal.SIGTERM, signal.SIGHUP) if may_handle and signal.getsignal(n) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _tidy_up(mark: str, scratch_parents: Sequence[Path]) -> None:
    # Again, as one of them may start another as it ends.
    for _ in range(3):
        end(_started_under(mark))
    api.delete_orphaned_scratch(scratch_parents)


def _started_under(mark: str) -> list[psutil.Process]:
    """Return the processes that inherited the mark, and their children: sudo passes on no variables."""
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.environ().get(_MARK) == mark and process.pid != os.getpid():
                found += [process, *process.children(recursive=True)]
    return list(dict.fromkeys(found))


def _is_alive(process: psutil.Process) -> bool:
    try:
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    except psutil.Error:
        return False


if __name__ == "__main__":
    _tidy_up(sys.argv[1], [Path(parent) for parent in sys.argv[2:]])
