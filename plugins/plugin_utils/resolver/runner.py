"""Runs uv and pip for one recipe, and turns their failures into errors for the user."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from packaging.utils import parse_sdist_filename, parse_wheel_filename

from ...module_utils.common.build_errors import failed_package, first_error
from ...module_utils.common.causes import explained
from ...module_utils.common.commands import last_lines, may_be_the_cache, refused_login
from ...module_utils.common.hashes import sha256_of
from ..model.catalog import Catalog
from ..model.errors import DlstackError, Refusal
from ..model.stack import Recipe, Wheel
from ..model.versions import numbers
from . import old_pip
from .tools import ControllerTools
from .wheel_rows import preferences, row_from

_UV_GLIBCS = (17, 28, *range(31, 41))


def uv_platform(machine: str, glibc: str | None = None) -> str:
    """Return uv's name for hosts with that glibc, or else with the newest that it knows."""
    known = [minor for minor in _UV_GLIBCS if not glibc or minor <= numbers(glibc)[1]]
    return f"{machine}-manylinux_2_{max(known, default=_UV_GLIBCS[0])}"


class Runner:
    def __init__(self, recipe: Recipe, glibc: str, tools: ControllerTools, catalog: Catalog, work: Path) -> None:
        self.recipe, self.glibc, self.tools, self.catalog, self.work = recipe, glibc, tools, catalog, work
        self.platform = uv_platform(tools.platform.machine, glibc)
        self._last_refused: tuple[Sequence[str | Path], str] | None = None  # a command, and what it printed

    @property
    def last_output(self) -> str:
        """Return what uv printed when it last failed."""
        return self._last_refused[1] if self._last_refused else ""

    def refused_login(self) -> str | None:
        """Return a message if that failure came of a login that an index refused."""
        return refused_login(self.tools.shell, *self._last_refused) if self._last_refused else None

    def compile(
        self, lines: Sequence[str], files: Mapping[str, Sequence[str]], keep: Sequence[Wheel], options: Sequence[str]
    ) -> list[Wheel]:
        """Resolve with uv. `files`: by each of its options that takes a list of requirements, that list."""
        output = self._file("pylock.toml", preferences(keep))
        command: list[str | Path] = [self.tools.uv, "pip", "compile", self._file("wanted.in", lines)]
        for option, content in files.items():
            command += [option, self._file(f"{option.lstrip('-')}.in", content).as_uri()]
        command += ["--python-version", self.recipe["python"], "--python-platform", self.platform, *options]
        self._run([*command, "--output-file", output, "--quiet", "--no-sources"])
        packages = tomllib.loads(output.read_text(encoding="utf-8"))["packages"]
        return [row_from(package, self.work) for package in packages]

    def settings_option(self, settings: Sequence[str]) -> list[str]:
        return ["--config-file", str(self._file("uv.toml", settings))]

    def has_a_wheel(self, lines: Sequence[str], on_any_glibc: bool = False) -> bool:
        platform = uv_platform(self.tools.platform.machine) if on_any_glibc else self.platform
        command: list[str | Path] = [
            *(self.tools.uv, "pip", "compile", self._file("newer.in", lines), "--no-deps", "--only-binary=:all:"),
            *("--python", self.tools.python, "--python-version", self.recipe["python"]),
            *("--python-platform", platform, "--quiet"),
        ]
        return self.tools.shell.attempt(command, cwd=self.work)[0]

    def download(self, lines: Sequence[str], constraints: Sequence[str]) -> list[Wheel]:
        """Download what pip picks and hash that, as pip 20 cannot write a lock."""
        folder = self.work / "downloads"
        lists = ["--requirement", self._file("wanted.in", lines), "--constraint", self._file("held.in", constraints)]
        self._run([*old_pip.download_command(self.glibc, self.tools), "--dest", folder, *map(str, lists)])
        rows: list[Wheel] = []
        for file in sorted(folder.iterdir()):
            name, version, *_ = (parse_wheel_filename if file.suffix == ".whl" else parse_sdist_filename)(file.name)
            rows.append({"name": name, "version": str(version), "sha256": [sha256_of(file)]})
        return rows

    def _run(self, command: Sequence[str | Path]) -> None:
        succeeded, output = self.tools.shell.attempt(command, cwd=self.work, TMPDIR=str(self.work))
        if not succeeded and command[0] == self.tools.uv and may_be_the_cache(output):
            self.tools.shell.attempt([self.tools.uv, "cache", "clean"])
            succeeded, output = self.tools.shell.attempt(command, cwd=self.work, TMPDIR=str(self.work))
        if succeeded:
            return
        if cause := explained(output, last_lines(output)):
            raise DlstackError(cause)
        if command[0] == self.tools.uv:
            self._last_refused = command, output
        raise self._refusal(output)

    def _refusal(self, output: str) -> Refusal:
        held = "".join(f", {name} {pin['version']}" for name, pin in self.recipe["pins"].items())
        frameworks = (self.catalog.frameworks.get(self.catalog.family_of(name)) for name in self.recipe["pins"])
        example = "".join(f"{known.name}==VERSION or " for known in frameworks if known)
        return Refusal(
            f"These packages cannot be had beside Python {self.recipe['python']}{held}:\n{excerpt(output)}\n"
            "The framework is never replaced to suit them. If they need another one, or another Python, say so in a "
            f"SPEC, as in {example}python==3.10.",
            ["packages-resolve"],
        )

    def _file(self, name: str, lines: Sequence[str]) -> Path:
        (self.work / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.work / name


def excerpt(output: str) -> str:
    """Return the part of a resolver's complaint that is worth showing."""
    if (unbuildable := failed_package(output)) and (error := first_error(output)):
        subject = " ".join(unbuildable) if "://" not in unbuildable[1] else unbuildable[0]
        return f"{subject} has no wheel for this Python, and does not build from source: {error}"
    lines = [line for line in output.splitlines() if line.strip()]
    return "\n".join(lines if len(lines) <= 24 else [*lines[:12], "...", *lines[-11:]])
