"""Builds packages inside a generation, once for a host: those that need its framework, and a project's folders."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Callable

from ..common.build_errors import first_error
from ..common.causes import fault_of_the_machine
from ..common.commands import StepFailed, last_lines
from ..common.file_locks import locked
from ..common.hashes import key_of
from ..common.scratch import scratch_folder
from ..facts.places import LAUNCHER
from .build_jobs import jobs_for
from .build_keys import made_from
from .build_sources import checkout_of, copy_of
from .cache import Cache
from .cache_folders import BUILT
from .compilers import LINK_PLAINLY, has_compilers
from .editable import empty_wheel, include_checkout, link_to_folder
from .host_tools import HostTools
from .install_wheels import WheelInstaller, requirements_file
from .relocation import relocate_wheel

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Packages, Recipe, Wheel

_PIP_WHEEL = ("python", "-m", "pip", "wheel", "--verbose", "--no-deps", "--no-build-isolation", "--no-cache-dir")
_NINJAS_COUNT = re.compile(r"\[(\d+)/(\d+)\] ")
_EXTENSION = re.compile(r"building '([\w.]+)' extension")


def source_key(row: Wheel) -> str:
    """Return the key under which a bundle keeps a package's source."""
    return f"sources/{row['name']}-{key_of([row['sha256'], row.get('url')])}"


class ExtensionBuilder:
    def __init__(
        self, generation: Path, lock: Packages, recipe: Recipe, tools: HostTools, say: Callable[[str], object]
    ) -> None:
        self.generation, self.lock, self.recipe, self.tools, self.say = generation, lock, recipe, tools, say
        self.notices: list[str] = []

    def wheel_of(self, row: Wheel) -> Path:
        """Return the package's wheel: the one that this host or the user's cache has, or else a new one."""
        key = f"{row['name']}-{row['version']}-{key_of(made_from(row, self.lock, self.recipe))}"
        on_host = Cache(str(self.tools.installer_cache / BUILT))
        users = Cache(None) if self.tools.cache.sealed else self.tools.cache
        with locked(self.tools.installer_cache / BUILT / f"{key}.lock"):
            wheel = on_host.find(key) or users.find(f"{BUILT}/{key}")
            if wheel:
                self.tools.shell.note(f"{row['name']} was built for this framework before: {wheel}")
            else:
                with scratch_folder(self.tools.installer_cache) as folder:
                    on_host.keep(key, self._build(row, folder))
                wheel = on_host.find(key)
        assert wheel
        users.keep(f"{BUILT}/{key}", wheel)
        return wheel

    def _build(self, row: Wheel, folder: Path) -> Path:
        jobs = jobs_for(row["extension"]["job_memory"])
        opening = f"building {row['name']} from source"
        self.say(opening)
        WheelInstaller(self.generation, self.lock, self.tools).install_apart(
            row["extension"]["tools"], folder / "tools"
        )
        tree = self._tree(row, folder / "source")
        settings = {**self._environment(row, jobs), "PYTHONPATH": str(folder / "tools"), "TMPDIR": str(folder)}
        # The launcher sets CUDA_HOME and the architectures. The tools and the stack's compilers go first on its path.
        script = 'PATH="$PYTHONPATH/bin:$DLSTACK_PREFIX/dlstack/bin:$PATH" exec "$@"'
        command = [str(self.generation / LAUNCHER), "env", *(f"{name}={value}" for name, value in settings.items())]
        command += [
            "sh",
            "-c",
            script,
            "sh",
            *_PIP_WHEEL,
            "--wheel-dir",
            str(folder / "wheel"),
            *self._source(row, tree),
        ]
        succeeded, output = self.tools.shell.follow(command, _Progress(opening, jobs, self.say).add)
        if succeeded:
            (wheel,) = (folder / "wheel").glob("*.whl")
        elif row.get("editable") and "compiles" not in row and not fault_of_the_machine(output):
            # Its code is all in its folder, so only its commands are lost.
            wheel = empty_wheel(row["name"], row["version"], folder / "wheel")
            error = first_error(output) or last_lines(output, 2)
            self.notices.append(f"{row['name']} does not build, so its folder is only put on Python's path: {error}")
        else:
            raise _failure(row, output, jobs)
        if row.get("editable") and "path" in row:
            link_to_folder(wheel, Path(os.path.normpath(Path(self.recipe["checkout"]["path"], row["path"]))))
        elif row.get("editable") and tree:
            include_checkout(wheel, tree)
        relocate_wheel(wheel, self.generation)
        return wheel

    def _tree(self, row: Wheel, scratch: Path) -> Path | None:
        """Return the folder to build in, or None where pip is to fetch the source."""
        if "path" in row:
            return copy_of(Path(self.recipe["checkout"]["path"]), row["path"], scratch)
        if row.get("editable"):
            return checkout_of(row["url"], self.tools.cache.find(source_key(row)), scratch, self.tools.shell)
        return None

    def _source(self, row: Wheel, tree: Path | None) -> list[str]:
        if tree:
            return ["--no-index", str(tree)]
        kept = self.tools.cache.find(source_key(row))
        if not kept:
            return [
                f"--no-binary={row['name']}",
                "--requirement",
                requirements_file([row], self.lock, self.tools, for_pip=True),
            ]
        subdirectory = re.search(r"subdirectory=[^&]*", row.get("url", ""))
        return ["--no-index", kept.as_uri() + (f"#{subdirectory[0]}" if subdirectory else "")]

    def _environment(self, row: Wheel, jobs: int) -> dict[str, str]:
        settings = dict.fromkeys(("MAX_JOBS", "CMAKE_BUILD_PARALLEL_LEVEL"), str(jobs))
        settings.update(PYTHONUNBUFFERED="1", LC_ALL="C.UTF-8", GIT_OPTIONAL_LOCKS="0")
        if "path" in row and not Path(self.recipe["checkout"]["path"], row["path"], ".git").exists():
            settings["SETUPTOOLS_SCM_PRETEND_VERSION"] = row["version"]
        settings.update(LINK_PLAINLY)
        if has_compilers(self.generation):
            settings.update(CC="gcc", CXX="g++")
        if row.get("compiles") == "nvcc" and self.recipe["nvcc"]:
            settings["FORCE_CUDA"] = "1"  # Without it, many build for the CPU alone where they see no GPU.
            settings["PYTORCH_NVCC"] = "nvcc"  # torch would give the shell its whole path, unquoted.
        elif not self.recipe["cuda"]:
            settings.update(FORCE_CUDA="0", CUDA_VISIBLE_DEVICES="")
        majors = dict.fromkeys(f"{arch.partition('.')[0]}0" for arch in self.recipe["archs"])
        for name, value in row["extension"]["environment"].items():
            settings[name] = value.replace("{major_archs}", ";".join(majors))
        return settings


class _Progress:
    """Says how far a build has got, from what setuptools and ninja print."""

    def __init__(self, opening: str, jobs: int, say: Callable[[str], object]) -> None:
        self.opening, self.say = f"{opening} with {jobs} job{'s' if jobs > 1 else ''}", say
        self.part = ""

    def add(self, line: str) -> None:
        if extension := _EXTENSION.search(line):
            self.part = extension[1]
            self.say(f"{self.opening}: {self.part}")
        elif count := _NINJAS_COUNT.match(line.lstrip()):
            self.say(f"{self.opening}: {self.part or 'compiled'}, file {count[1]} of {count[2]}")


def _failure(row: Wheel, output: str, jobs: int) -> StepFailed:
    error = first_error(output)
    how = f"against this {row['extension']['against']}" if row["extension"]["against"] else "from source"
    message = f"{row['name']} does not build {how}:\n{error or last_lines(output)}"
    if error and re.search("Killed|killed", error):
        message += f"\nThe compiler ran out of memory with {jobs} at once. Set MAX_JOBS lower, or add swap."
    # A compiler's pages may hold anything, so only a failure before it started is searched for other causes.
    is_the_sources = error and "Building wheel" in output and not fault_of_the_machine(output)
    return StepFailed(message, "" if is_the_sources else output)
