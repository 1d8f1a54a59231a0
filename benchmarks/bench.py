"""`make bench`: whole commands against their baselines, in one run. Its parts are named in PARTS."""

from __future__ import annotations

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil
from by_hand import by_hand, project_by_hand
from support import ROOT, environment
from support.fleets import fleet
from support.projects import commit
from timing import Row, Work, call, medians

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.lock import resolved
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

PARTS = ("start", "cold", "daily", "project", "fleet")
FLEET = int(os.environ.get("BENCH_HOSTS", "200"))
SMALL_PACKAGES = ("einops", "tabulate", "termcolor", "toml", "colorama", "humanize", "cachetools")
REQUEST = ("--gpu", "T4", "torch==1.7.1")
STACK = "torch-1.7.1"
COLD_ROUNDS = int(os.environ.get("BENCH_ROUNDS", "3"))
PROJECT = {
    "requirements.txt": "torch\ntorchvision\nimageio\nscipy\ntqdm\nopencv-python\n",
    "setup.py": "from setuptools import setup\nsetup(name='paper', packages=['paper'])\n",
    "paper/__init__.py": "from . import model\n",
    "paper/model.py": "import scipy.signal, torch, torchvision\n",
    "train.py": "import cv2, imageio, tqdm\nimport paper\n",
}
LOG = "OSError: libcurand.so.10.0: cannot open shared object file: No such file or directory\n"


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.state = folder, folder / "cold"
        self.home = self.state / "home"
        own = {"DLSTACK_HOME": self.home, "XDG_CACHE_HOME": self.state / "cache", "XDG_STATE_HOME": self.state}
        # The wrapper turns pipelining on, so the baselines get it too.
        self.env = environment(**own, JUPYTER_DATA_DIR=self.state, ANSIBLE_PIPELINING=True)
        self.peaks: list[int] = []

    def command(self, *words: str | Path, expect: int = 0) -> Work:
        watched = words[:2] in (("dlstack", "run"), ("dlstack", "diff"))
        return partial(call, words, self.env, expect, self.peaks if watched else None)

    def start(self) -> Iterator[Row]:
        (self.folder / "error.log").write_text(LOG)
        plan = ("dlstack", "plan", "--os", "ubuntu24.04", "--gpu", "L4")
        works = {
            "`plan --os`": self.command(*plan, "torch"),
            "`plan --os`, refused with advice": self.command(*plan, "torch==0.4.1", expect=3),
            "`doctor --log`": self.command("dlstack", "doctor", "--log", self.folder / "error.log", expect=1),
        }
        floor, *times = medians([self.command("python", "-c", "import click, yaml"), *works.values()], 21)
        for name, seconds in zip(works, times, strict=True):
            yield Row(name, "importing click and yaml", seconds, floor, 2.5 if name == "`plan --os`" else 4)

    def cold(self) -> Iterator[Row]:
        asked = {"dlstack_os": "debian12", "dlstack_gpu": REQUEST[1], "dlstack_specs": REQUEST[2]}
        (stack,) = make_plan(parse_request(asked), None)["stacks"]
        micromamba = ControllerTools(Cache(None)).host_tools(driver_stub=False)[0]
        run = self.command("dlstack", "run", *REQUEST)
        hands = [partial(by_hand, installer, stack, micromamba, self.state, self.env) for installer in ("pip", "uv")]
        pip, uv, ours = medians([*hands, run], COLD_ROUNDS, self._empty)
        yield Row("cold `run`", "micromamba and pip", ours, pip, 0.7)
        yield Row("cold `run`", "micromamba and uv", ours, uv, 0.9)

    def daily(self) -> Iterator[Row]:
        self._fresh_stack()
        playbook = self.folder / "ping.yml"
        playbook.write_text("[{hosts: localhost, gather_facts: false, tasks: [ping: {}]}]")
        ping, against = self.command("ansible-playbook", playbook), "a playbook of one `ping`"
        ours, theirs = medians([self.command("dlstack", "run", *REQUEST, "--no-verify"), ping], 9)
        yield Row("`run --no-verify` that changes nothing", against, ours, theirs, 1.5)
        yield from (self._exec(), self._second_stack())
        packages, received = iter(SMALL_PACKAGES), []

        def add() -> None:
            before = _megabytes_received()
            self.command("dlstack", "add", STACK, next(packages))()
            received.append(_megabytes_received() - before)

        ours, theirs = medians([add, ping], len(SMALL_PACKAGES))
        yield Row("`add` of a small package, checked", against, ours, theirs, 5)
        yield Row("the most that an `add` downloaded", "its limit", max(received), 5, 1, "MB")

    def project(self) -> Iterator[Row]:
        """BENCH_PROJECT names a project to take in place of the small one."""
        folder = os.environ.get("BENCH_PROJECT") or str(commit(self.folder / "paper", "2022-07-01", PROJECT))
        asked = {"dlstack_os": "debian12", "dlstack_gpu": "T4", "dlstack_from": folder}
        tools, request = ControllerTools(Cache(None)), parse_request(asked)
        stack = resolved(make_plan(request, None)["stacks"][0], None, "2.36", tools, request.catalog)
        hand = partial(project_by_hand, stack, tools.host_tools(driver_stub=False)[0], self.state, self.env)
        theirs, ours = medians(
            [hand, self.command("dlstack", "run", "--gpu=T4", "--from", folder)], COLD_ROUNDS, self._empty
        )
        yield Row("cold `run --from`", "micromamba and uv", ours, theirs, 1.25)

    def fleet(self) -> Iterator[Row]:
        """Every host sees the same real stack, read-only."""
        self._fresh_stack()
        names = [f"gpu{number:03}" for number in range(FLEET)]
        (self.folder / "home.ini").write_text(f"[all:vars]\ndlstack_home={self.home}\n")
        # Long enough for every connection to stay open from one round to the next.
        self.env["ANSIBLE_SSH_ARGS"] = "-C -o ControlMaster=auto -o ControlPersist=600s"
        seconds = {}
        with fleet(self.folder, dict.fromkeys(names, "debian12"), f"--volume={self.home}:{self.home}:ro"):
            for count in (FLEET // 10, FLEET):
                hosts = ("-i", str(self.folder / "fleet.yml"), "-i", str(self.folder / "home.ini"))
                hosts_in_reach = (*hosts, "--limit", ",".join(names[:count]))
                ping = self.command("ansible", "all", "-m", "ping", *hosts_in_reach)
                ping()  # Both then find the SSH connections open.
                seconds[count], theirs = medians([self.command("dlstack", "diff", *REQUEST, *hosts_in_reach), ping], 3)
                yield Row(f"`diff` on {count} SSH hosts", "`ansible -m ping`", seconds[count], theirs, 1.2)
        yield Row(
            f"`diff` on {FLEET} SSH hosts", f"ten times {FLEET // 10}", seconds[FLEET], 10 * seconds[FLEET // 10], 1
        )
        yield Row("the wrapper's peak memory", "its limit", max(self.peaks) / 1e6, 150, 1, "MB")

    def _exec(self) -> Row:
        """Told that it is in its stack already, that Python does not start itself a second time."""
        prefix, nothing = (self.home / "stacks" / STACK / "current").resolve(), ("-c", "pass")
        direct = partial(call, (prefix / "bin/python", *nothing), {**self.env, "DLSTACK_PREFIX": str(prefix)})
        ours, theirs = medians([self.command("dlstack", "exec", STACK, "--", "python", *nothing), direct], 101)
        return Row("`exec STACK -- python -c pass`", "that Python directly", ours, theirs, 3)

    def _fresh_stack(self) -> None:
        self._empty()
        self.command("dlstack", "run", *REQUEST)()

    def _second_stack(self) -> Row:
        first, before = _megabytes(self.home / "stacks"), _megabytes(self.home)
        self.command("dlstack", "run", *REQUEST, "--name", "second")()
        return Row("disk for a second stack", "the first", _megabytes(self.home) - before, first, 0.15, "MB")

    def _empty(self) -> None:
        shutil.rmtree(self.state, ignore_errors=True)
        self.state.mkdir()
        os.sync()


def _megabytes(folder: Path) -> float:
    return int(subprocess.check_output(["du", "-s", "-B1", folder]).split()[0]) / 1e6


def _megabytes_received() -> float:
    """By the whole machine, over all but loopback."""
    return sum(own.bytes_recv for name, own in psutil.net_io_counters(pernic=True).items() if name != "lo") / 1e6


def main() -> None:
    # As after an install, and as on most machines: bytecode is there, and may be written.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for sources in ("plugins", "wrapper"):
        compileall.compile_dir(ROOT / sources, quiet=1)
    print("| Work | Against | Measured | Ratio | Target | |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="dlstack-bench-") as folder:
        bench = Bench(Path(folder))
        for part in sys.argv[1:] or PARTS:
            for row in getattr(bench, part)():
                print(row, flush=True)


if __name__ == "__main__":
    main()
