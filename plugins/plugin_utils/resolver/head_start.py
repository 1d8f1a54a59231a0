"""Starts to download a new stack's frameworks on this machine while the rest of it is still being resolved."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from ...module_utils.common.file_locks import hold, unless_held
from ...module_utils.stacks.cache_folders import HEAD_START, IN_USE, host_cache
from ..model.stack import Recipe
from .tools import ControllerTools
from .user_options import UserOptions

_TRIES, _PAUSE = 20, 0.05
# uv keeps a wheel's hash only if it was given one to check, and the build will ask for that.
_SCRIPT = """\
uv=$1 scratch=$2; shift 2
cd "$scratch" &&
    "$uv" pip compile wanted.in --generate-hashes --emit-index-url --emit-find-links "$@" >hashed.txt &&
    "$uv" pip install --requirement hashed.txt --target nowhere "$@"
rm -rf "$scratch"
"""


class HeadStart:
    """It outlives the task that starts it, and the build waits for it. What fails here is the build's to report."""

    def __init__(self, recipe: Recipe, home: Path, tools: ControllerTools) -> None:
        self._wanted, self._cache = _wanted(recipe), host_cache(home)
        self._made = [folder for folder in (self._cache, *self._cache.parents) if not folder.exists()]
        self._process: subprocess.Popen[bytes] | None = None
        python, lines = self._wanted
        if lines and python != "3.5":
            with contextlib.suppress(OSError):
                self._start([*UserOptions(recipe["extras"]).for_installers, *lines], python, tools)

    def serves(self, recipe: Recipe) -> bool:
        return _wanted(recipe) == self._wanted

    def call_off(self) -> None:
        """End the download. A home that it made is deleted again, as a refusal is to leave nothing."""
        if not self._process:
            return
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)
        (self._cache / HEAD_START).write_text("")
        for _ in range(_TRIES):
            with unless_held(self._cache / IN_USE) as is_free:
                if is_free:
                    self._tidy_up()
                    break
            time.sleep(_PAUSE)  # The killed uv may still be ending. If not, the cache is another run's too.

    def _tidy_up(self) -> None:
        for folder in [self._cache] if self._made else self._cache.glob("uv/.tmp*"):
            shutil.rmtree(folder, ignore_errors=True)
        with contextlib.suppress(OSError):
            for folder in self._made[1:]:
                folder.rmdir()

    def _start(self, lines: list[str], python: str, tools: ControllerTools) -> None:
        with contextlib.ExitStack() as own:
            locks = [hold(self._cache / name) for name in (IN_USE, HEAD_START)]
            for descriptor in locks:
                own.callback(os.close, descriptor)
            (self._cache / HEAD_START).write_text(str(time.time()))
            self._scratch = Path(tempfile.mkdtemp(prefix="prefetch-", dir=self._cache))
            (self._scratch / "wanted.in").write_text("\n".join(lines), encoding="utf-8")
            options = ["--no-deps", "--only-binary=:all:", "--python", tools.python, "--python-version", python]
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _SCRIPT, "sh", tools.uv, self._scratch, *options],
                env={**tools.shell.env, "UV_CACHE_DIR": str(self._cache / "uv")},
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=locks,
                start_new_session=True,
            )


def _wanted(recipe: Recipe) -> tuple[str, list[str]]:
    pins = recipe["pins"].items()
    return recipe["python"], [f"{name}==={pin['version']}" for name, pin in pins if pin["from"] == "pypi"]
