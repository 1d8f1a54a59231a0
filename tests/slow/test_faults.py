"""Whatever breaks a run, its message is true, the old stack works, and the same command finishes the job."""

import contextlib
import itertools
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from containers import Container
from images import image
from support import environment
from support.cli import dlstack
from support.homes import SMALL, Home
from support.proxy import Proxy
from support.users import Desk

_VERSIONS = itertools.cycle(["1.16.0", "1.15.0"])
KILL_POINTS = 20


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("faults"))
    made.env |= {"XDG_CACHE_HOME": made.folder / "controller", "TMPDIR": tmp_path_factory.mktemp("tmp")}
    started = time.monotonic()
    made.run("--with", "six==1.14.0")
    made.cold_seconds = time.monotonic() - started
    return made


def six(home):
    return home.python("import numpy.linalg, six; print(six.__version__)")


def change(home):
    """A version other than the installed one, with the flags that ask for it."""
    before = six(home)
    version = next(version for version in _VERSIONS if version != before)
    return before, version, ["--with", f"six=={version}"]


def forget_downloads(home):
    for folder in (home.path / "cache", home.path / "tools", home.folder / "controller"):
        shutil.rmtree(folder, ignore_errors=True)


@pytest.mark.parametrize("point", range(KILL_POINTS))
def test_a_kill(home, point):
    before, wanted, flags = change(home)
    forget_downloads(home)
    run = subprocess.Popen(["dlstack", "run", *SMALL, *flags], env=environment(**home.env))
    with contextlib.suppress(subprocess.TimeoutExpired):
        run.wait(home.cold_seconds * (point + 1) / (KILL_POINTS + 1))
    with contextlib.suppress(psutil.Error):
        # By turns as a power cut would, and as `kill -9` would, which leaves the installers running.
        children = psutil.Process(run.pid).children(recursive=True) if point % 2 else []
        for process in (run, *children):
            with contextlib.suppress(psutil.Error):
                process.kill()
    run.wait()
    assert six(home) in (before, wanted)
    home.run(*flags, "--no-verify")
    assert six(home) == wanted


@pytest.mark.parametrize(("megabytes", "native"), [(0, "jq"), (5, "bc"), (60, "jq"), (120, "bc")])
def test_a_network_that_is_cut(home, megabytes, native):
    before, wanted, flags = change(home)
    flags = (*flags, "--conda", native)  # Else the stack is copied, and next to nothing is downloaded.
    forget_downloads(home)
    with Proxy(dies_after=megabytes * 1e6) as proxy:
        said = home.run(*flags, expect=1, https_proxy=proxy.url).err
    assert "Likely cause: network" in said or "cannot be reached" in said, said
    assert six(home) == before
    home.run(*flags, "--no-verify")
    assert six(home) == wanted


@pytest.mark.parametrize("damage", ["truncate --size=100", "shred --exact --iterations=1", "rm"])
def test_a_corrupt_cache(home, damage):
    """A file that the stack shares with the cache is unlinked first, so that only the cache is harmed."""
    _, wanted, flags = change(home)
    caches = [home.path / "cache", home.path / "tools", home.folder / "controller"]
    files = sorted(path for cache in caches for path in cache.rglob("*") if path.is_file() and not path.is_symlink())
    chosen = files[::7]
    chosen += [path for path in files if path.name in ("micromamba", "uv", "ca.pem") and path not in chosen]
    for path in chosen:
        shutil.copy2(path, home.folder / "copy")
        (home.folder / "copy").replace(path)
    subprocess.run(["xargs", "-0", *damage.split()], input=b"\0".join(map(bytes, chosen)), check=True)
    home.run(*flags)
    assert six(home) == wanted


def test_two_runs_at_once(home):
    _, wanted, flags = change(home)
    forget_downloads(home)
    other = ["run", "python==3.12", "--gpu", "none", "--name", "other"]
    with ThreadPoolExecutor() as pool:
        for run in [pool.submit(home.run, *flags), pool.submit(home.run, *flags), pool.submit(home, *other)]:
            run.result()
    assert six(home) == wanted
    home("verify", "--gpu", "none")


def test_a_full_disk_under_the_controller_too(tmp_path):
    """One disk for stacks, caches, logs and scratch files, as on most machines."""
    desk = Desk(tmp_path).open("debian12", "dlstack", "--tmpfs=/disk:size=2g,exec,mode=777")
    own = "export HOME=/disk TMPDIR=/disk PATH=$PWD/dlstack/.venv/bin:$PATH; cd /disk"
    run = f"{own}; dlstack run {' '.join(SMALL)} --no-verify"

    def fill(free):
        desk.type(f"fallocate -l $(( $(df --output=avail -B1 /disk | tail -1) - {free} )) /disk/ballast")

    try:
        desk.type(f"make -C dlstack .venv/installed; {run}")
        for free in (0, 200_000, 5_000_000, 40_000_000):
            fill(free)
            assert "dlstack clean" in desk.type(f"{run} --with scipy", expect=1)
            desk.type(f"{own}; dlstack exec small -- python -c 'import numpy.linalg'; dlstack clean; rm ballast")
        desk.type(f"{run} --with scipy; dlstack exec small -- python -c 'import scipy.linalg'")
    finally:
        desk.stop()


def test_a_full_disk(tmp_path):
    host = Container(tmp_path).start(image("debian12"), "--tmpfs=/home/tester/.local:size=2g,exec,mode=777")
    python = ".local/share/dlstack/stacks/small/current/dlstack/run python -c"

    def run(*flags, expect=0):
        env = {"ANSIBLE_SSH_COMMON_ARGS": host.ssh_arguments}
        return dlstack("run", *SMALL, "--host", host.address, "--no-verify", *flags, expect=expect, **env)

    try:
        run()
        for free in (0, 20, 150):
            size = f"$(( $(df --output=avail -B1 .local | tail -1) - {free}000000 ))"
            host.sh(f"fallocate -l {size} .local/ballast", "tester")
            assert "Likely cause: disk-full" in run("--with", "scipy", expect=1).err
            host.sh(f"rm .local/ballast; {python} 'import numpy.linalg'", "tester")
            assert host.sh("ls .local/share/dlstack/stacks/small", "tester").count("g-") == 1
        run("--with", "scipy")
        host.sh(f"{python} 'import scipy.linalg'", "tester")
    finally:
        host.stop()
