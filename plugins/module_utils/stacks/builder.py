"""Builds a generation. The public methods return the fields that they add to the task's result."""

from __future__ import annotations

import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common.commands import StepFailed
from ..common.file_locks import held
from ..facts.places import PROGRESS
from .activation import write_launchers
from .bytecode import compile_everything, compiling_the_kernel
from .compilers import let_any_path_compile, let_programs_link_to_the_driver, let_python_h_compile
from .executable_stacks import clear_executable_stacks
from .extensions import ExtensionBuilder
from .front_doors import write_front_doors
from .handover import Handover
from .host_tools import HostTools
from .independence import unshare
from .install_conda import cache_conda_packages, install_conda
from .install_toolkit import fetch_runfiles, install_toolkit
from .install_wheels import WheelInstaller, prefetch
from .integrity import inspect, installed_by_hand
from .links import TOOLKIT
from .manifest import RecordedFile, as_it_is_now, conda_records, distributions, leaves, listed_paths
from .record import RECORD_FORMAT, read_record, write_record
from .reuse import Reuse
from .settings import enable_inline_plots, write_pip_constraints, write_what_overlays_keep
from .sharing import home_modes, is_shared, set_modes, tree_modes
from .store import Store
from .usage import lock_of

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Stack, Wheel

_RECORDED = ("name", "choice", "versions", "source", "recipe", "lock", "target", "command")
_RECORDED_IF_THERE = ("project", "origin", "proof")


class Builder:
    def __init__(self, store: Store, generation: Path, stack: Stack, tools: HostTools) -> None:
        self.store, self.generation, self.stack, self.tools = store, generation, stack, tools
        self.lock, self.recipe = stack["lock"], stack["recipe"]
        self.notices: list[str] = []
        self.reuse: Reuse | None = None
        self._known: dict[str, RecordedFile] = {}  # copied files that need no hashing

    def build(self, may_reuse: bool = False) -> dict[str, Any]:
        """Install the locked packages into the generation, and write its launcher and record.

        `may_reuse`: the current generation is known to be whole, so what stays the same may be copied from it.
        """
        self.store.begin(self.generation)
        if is_shared(self.store.home):
            set_modes(home_modes(self.store.folder))
        try:
            with self.store.working_on(self.generation):
                excused = self._copy() if may_reuse else []
                excused += self._install_the_rest() if self.reuse else self._install()
                return self._finish([*excused, *self._install_extensions()])
        except BaseException:
            self.store.discard(self.generation)
            raise

    def _copy(self) -> list[str]:
        """Copy what stays the same, if that can be done. Return the files that differ from their packages' lists."""
        old = self.store.current
        record = read_record(old) if old else None
        if not old or not record or self.tools.cache or not Reuse.suits(record, self.stack):
            return []
        with held(lock_of(old)):
            reuse = Reuse(old, record, self.stack)
            if not reuse.is_possible:
                return []
            self.reuse = reuse
            excused, known = reuse.copy_to(self.generation)
        self._known = {file[0]: file for file in known}
        return excused

    def _install_the_rest(self) -> list[str]:
        rows = [row for row in self._to_install() if "extension" not in row]
        return WheelInstaller(self.generation, self.lock, self.tools).install(rows) if rows else []

    def _to_install(self) -> list[Wheel]:
        return [row for row in self.lock["wheels"] if not (self.reuse and row["name"] in self.reuse.kept)]

    def _install(self) -> list[str]:
        """Return the files that differ from their packages' lists although they are new."""
        # A framework's wheel takes far the longest to download, so all else is installed and hashed meanwhile.
        wheels = [row for row in self.lock["wheels"] if "extension" not in row]
        frameworks = [row for row in wheels if row["name"] in self.recipe["pins"]]
        others = [row for row in wheels if row["name"] not in self.recipe["pins"]]
        rounds = [rows for rows in (others, frameworks) if rows]
        with ThreadPoolExecutor(2) as meanwhile:
            fetches = [
                meanwhile.submit(prefetch, rows, self.lock, self.recipe["python"], self.tools, rows is frameworks)
                for rows in rounds
            ]
            runfiles = fetch_runfiles(self.recipe["runfiles"], self.tools)
            excused = install_conda(self.generation, self.lock["conda"], self.tools)
            cache_conda_packages(self.generation, self.lock["conda"], self.tools)
            if runfiles:
                install_toolkit(runfiles, str(self.recipe["cuda"]), self.generation / TOOLKIT, self.tools.shell)
            let_python_h_compile(self.generation)
            excused += let_any_path_compile(self.generation)
            installer = WheelInstaller(self.generation, self.lock, self.tools)
            for rows, fetch in zip(rounds, fetches):
                builds_next = len(wheels) < len(self.lock["wheels"])
                with (
                    compiling_the_kernel(self.generation, self.tools, builds_next)
                    if rows is frameworks
                    else nullcontext()
                ):
                    wait([fetch])
                    excused += installer.install(rows)
        let_programs_link_to_the_driver(self.generation, self.tools.shell)
        return excused

    def _install_extensions(self) -> list[str]:
        """Build and install the packages that need the framework, which is now in place."""
        rows = [row for row in self._to_install() if "extension" in row]
        if not rows:
            return []
        write_launchers(self.generation, self.store.name, self.recipe)
        progress = self.generation / PROGRESS
        builder = ExtensionBuilder(self.generation, self.lock, self.recipe, self.tools, progress.write_text)
        installer = WheelInstaller(self.generation, self.lock, self.tools)
        # An old framework must load before anything can be built against it.
        excused = clear_executable_stacks(self.generation)
        for row in rows:
            excused += installer.install_built(builder.wheel_of(row))
        self.notices += builder.notices
        progress.unlink(missing_ok=True)
        return excused

    def fill_cache(self) -> dict[str, Any]:
        """Fill the user's cache folder from a generation that was built without it."""
        fetch_runfiles(self.recipe["runfiles"], self.tools)
        conda = cache_conda_packages(self.generation, self.lock["conda"], self.tools)
        return {"changed": WheelInstaller(self.generation, self.lock, self.tools).fill_cache() or conda}

    def _finish(self, excused: list[str]) -> dict[str, Any]:
        """Make the generation usable and record it. `excused` lists the files that differ from new."""
        patched = clear_executable_stacks(self.generation)
        write_launchers(self.generation, self.store.name, self.recipe)
        doors = write_front_doors(self.generation, is_shared(self.store.home))
        write_pip_constraints(self.generation, self.recipe["pins"])
        write_what_overlays_keep(self.generation, self.recipe)
        if self.recipe["python"] == "3.5":
            enable_inline_plots(self.generation)
        installed = {name: found.version for name, found in distributions(self.generation).items()}
        left_behind = self._carry_over_packages()
        unshare(self.generation)
        if is_shared(self.store.home):
            compile_everything(self.generation, self.tools)
            set_modes(tree_modes(self.generation))
        record = {
            "format": RECORD_FORMAT,
            **{key: self.stack.get(key) for key in _RECORDED},
            **{key: value for key, value in self.stack.items() if key in _RECORDED_IF_THERE},
            "proven": None,
            "inventory": {
                "time": time.time(),
                "distributions": installed,
                "wheels": [row["name"] for row in self.lock["wheels"]],
                "excused": [*excused, *patched],
                "own_files": [*self._own_files(), *doors],
                "written": self._written([*excused, *patched]),
                **(self.reuse.difference(self.generation, self.stack) if self.reuse else {}),
            },
        }
        problems, _ = inspect(self.generation, record)
        if problems:
            raise StepFailed(f"The new generation is not whole: {'; '.join(problems)}.")
        write_record(self.generation, record)
        old = self.store.current
        if old and old.is_dir() and old != self.generation:
            Handover(old, self.generation).carry_over()
        return {"left_behind": left_behind, "notices": self.notices}

    def _carry_over_packages(self) -> list[str]:
        """Install what the user added to the current generation by hand, and return what was not carried over."""
        old = self.store.current
        record = read_record(old) if old else None
        if not old or not record:
            return []
        by_hand = installed_by_hand(distributions(old), record)
        locked = {row["name"] for row in (*record["lock"]["conda"], *self.lock["conda"])}
        from_conda = [f"{name} {row['version']}" for name, row in conda_records(old).items() if name not in locked]
        if self.stack.get("locked"):
            return [*(f"{name} {found.version}" for name, found in by_hand.items()), *from_conda]
        return [*WheelInstaller(self.generation, self.lock, self.tools).carry_over(by_hand), *from_conda]

    def _written(self, differing: list[str]) -> list[RecordedFile]:
        """Record the files for which no package's list will do, so that any other file is known to be the user's."""
        unlisted = set(leaves(self.generation)) - listed_paths(self.generation)
        there = [path for path in differing if os.path.lexists(self.generation / path)]
        return [self._known.get(path) or as_it_is_now(self.generation, path) for path in sorted({*unlisted, *there})]

    def _own_files(self) -> list[str]:
        """Return what no installer recorded: the launcher, the links and a runfile's toolkit."""
        found = []
        for folder, subfolders, files in os.walk(self.generation / "dlstack"):
            found += [os.path.relpath(os.path.join(folder, name), self.generation) for name in (*subfolders, *files)]
        return sorted(found)
