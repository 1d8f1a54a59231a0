"""Runs programs in a scratch folder. None outlives its time limit, or whoever asked for it."""

import contextlib
import ctypes
import glob
import json
import os
import signal
import subprocess
import sys
import tempfile
import time

from ..facts.commands import kill
from ..facts.files import find, read
from ..facts.nvidia_smi import with_driver_folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Dict, Iterator, List, Optional, Sequence

    from ...plugin_utils.model.health import Ran

_PR_SET_PDEATHSIG = 1
_MOST_OUTPUT = 20000
_TICK, _TICKS_PER_BEAT = 0.05, 10


class Program:
    """It writes its results as lines of JSON, to files named *.jsonl in its folder."""

    def __init__(self, folder, files, command, variables):
        # type: (str, Dict[str, str], List[str], Dict[str, str]) -> None
        self.folder = os.path.realpath(tempfile.mkdtemp(dir=folder))
        for name, text in files.items():
            with open(os.path.join(self.folder, name), "w", encoding="utf-8") as file:
                file.write(text)
        env = dict(os.environ, TMPDIR=self.folder, **with_driver_folders("/"))
        env.update(variables)
        with open(os.path.join(self.folder, "output"), "wb") as output:
            self.process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                preexec_fn=_end_with_parent,
            )

    def runs(self):
        # type: () -> bool
        return self.process.poll() is None

    def has(self, name):
        # type: (str) -> bool
        return os.path.exists(os.path.join(self.folder, name))

    def stop(self):
        # type: () -> None
        """End it and all that it started. Those may have sessions of their own, but they work in its folder."""
        kill(self.process)
        for link in glob.glob("/proc/[0-9]*/cwd"):
            with contextlib.suppress(OSError):
                if os.readlink(link) == self.folder:
                    os.kill(int(link.split("/")[2]), signal.SIGKILL)

    def outcome(self, limit):
        # type: (int) -> Ran
        code = self.process.poll()
        failure = "no answer in {} seconds".format(limit) if code is None else None
        if code:
            failure = "killed by " + signal.Signals(-code).name if code < 0 else "exit code {}".format(code)
        lines = [line for path in find(self.folder, "*.jsonl") for line in read(path).splitlines()]
        return {
            "results": [json.loads(line) for line in lines if line.endswith("}")],
            "failure": failure,
            "output": read(self.folder, "output")[-_MOST_OUTPUT:],
        }


@contextlib.contextmanager
def started(files, command, environments):
    # type: (Dict[str, str], List[str], Sequence[Dict[str, str]]) -> Iterator[List[Program]]
    """Start the command once for each set of variables."""
    for number in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: sys.exit(128 + received))
    with tempfile.TemporaryDirectory(prefix="dlstack-health-") as folder, contextlib.ExitStack() as running:
        programs = []
        for variables in environments:
            programs.append(Program(folder, files, command, variables))
            running.callback(programs[-1].stop)
        yield programs


def outcomes(programs, limit, meanwhile=None):
    # type: (List[Program], int, Optional[Callable[[], None]]) -> List[Ran]
    """Wait for the programs, for at most `limit` seconds."""
    deadline, ticks = time.monotonic() + limit, 0
    while any(program.runs() for program in programs) and time.monotonic() < deadline:
        time.sleep(_TICK)
        ticks += 1
        if ticks % _TICKS_PER_BEAT == 0:
            # Without a terminal no signal tells that the controller has gone, but this write fails.
            os.write(sys.stdout.fileno(), b" ")
            if meanwhile:
                meanwhile()
    return [program.outcome(limit) for program in programs]


def _end_with_parent():
    # type: () -> None
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
