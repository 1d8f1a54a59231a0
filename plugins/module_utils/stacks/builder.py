"""Builds a generation. The public methods return the fields that they add to the task's result."""

from __future__ import annotations

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Mapping

from ..common.commands import StepFailed
from .activation import TOOLKIT, activate, clear_executable_stacks
from .host_tools import HostTools
from .install_conda import archive_conda, install_conda
from .install_toolkit import fetch_runfiles, install_toolkit
from .install_wheels import WheelInstaller, prefetch
from .integrity import RECORD, conda_records, distributions, inspect, read_record
from .store import Store

RECORD_FORMAT = 1
_RECORDED = ("name", "choice", "versions", "source", "recipe", "lock", "target", "command")


class Builder:
    def __init__(self, store: Store, generation: Path, stack: Mapping[str, Any], place: HostTools) -> None:
        self.store, self.generation, self.stack, self.place = store, generation, stack, place
        self.lock, self.recipe = stack["lock"], stack["recipe"]

    def build(self) -> dict[str, Any]:
        with ThreadPoolExecutor(1) as meanwhile:
            meanwhile.submit(prefetch, self.lock, self.recipe["python"], self.place)
            runfiles = fetch_runfiles(self.recipe["runfiles"], self.place)
            excused = install_conda(self.generation, self.lock["conda"], self.place)
            archive_conda(self.generation, self.lock["conda"], self.place)
            if runfiles:
                install_toolkit(runfiles, self.recipe["cuda"], self.generation / TOOLKIT, self.place)
        excused += WheelInstaller(self.generation, self.lock, self.place).install()
        return self._finish(excused)

    def archive(self) -> dict[str, Any]:
        """Fill the user's cache folder from a generation that was built without it."""
        fetch_runfiles(self.recipe["runfiles"], self.place)
        conda = archive_conda(self.generation, self.lock["conda"], self.place)
        return {"changed": WheelInstaller(self.generation, self.lock, self.place).archive() or conda}

    def _finish(self, excused: list[str]) -> dict[str, Any]:
        """`excused`: files that differ from their package's own list even when fresh."""
        patched = clear_executable_stacks(self.generation)
        activate(self.generation, self.store.name, self.recipe)
        installed = {name: found.version for name, found in distributions(self.generation).items()}
        left_behind = self._carry_over()
        record = {
            "format": RECORD_FORMAT,
            **{key: self.stack[key] for key in _RECORDED},
            "inventory": {
                "time": time.time(),
                "distributions": installed,
                "wheels": [row["name"] for row in self.lock["wheels"]],
                "excused": [*excused, *patched],
                "own_files": [*patched, *self._own_files()],
            },
        }
        problems, _ = inspect(self.generation, record)
        if problems:
            raise StepFailed(f"The new generation is not whole: {'; '.join(problems)}.")
        (self.generation / RECORD).write_text(json.dumps(record, indent=1), encoding="utf-8")
        return {"left_behind": left_behind}

    def _carry_over(self) -> list[str]:
        old = self.store.current
        record = read_record(old) if old else None
        if not old or not record:
            return []
        _, by_hand = inspect(old, record)
        locked = {row["name"] for row in (*record["lock"]["conda"], *self.lock["conda"])}
        from_conda = [f"{name} {row['version']}" for name, row in conda_records(old).items() if name not in locked]
        if self.stack.get("locked"):
            return [*(f"{name} {found.version}" for name, found in by_hand.items()), *from_conda]
        return [*WheelInstaller(self.generation, self.lock, self.place).carry_over(by_hand), *from_conda]

    def _own_files(self) -> list[str]:
        """What no installer recorded: the launcher, the links and a runfile's toolkit."""
        found = []
        for folder, subfolders, files in os.walk(self.generation / "dlstack"):
            found += [os.path.relpath(os.path.join(folder, name), self.generation) for name in (*subfolders, *files)]
        return sorted(found)
