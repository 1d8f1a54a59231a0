"""Resolves a recipe's wheels with uv or, for Python 3.5, with pip."""

from __future__ import annotations

import contextlib
import re
import tomllib
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name, parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from ...module_utils.common.commands import blames_the_machine, last_lines, may_be_the_cache
from ...module_utils.common.hashes import sha256_of
from ..inputs.requirements import as_requirement, split_hashes
from ..model.catalog import Catalog
from ..model.errors import DlstackError, Refusal
from ..model.platform import PLATFORM
from ..model.stack import Pin, Recipe, Wheel
from ..model.versions import numbers
from .addresses import address, indexed
from .conda import Provided
from .tools import ControllerTools

_UV_GLIBCS = (17, 28, *range(31, 41))
# PyPI has these only as source stubs.
_TENSORRT_STUB = re.compile(r"tensorrt-cu\d+")
_NETWORK_FAULT = re.compile(
    r"error sending request|Failed to fetch|dns error|timed out|NewConnectionError|could not be queried"
)


class WheelResolver:
    def __init__(
        self,
        recipe: Recipe,
        provided: Sequence[Provided],
        glibc: str,
        tools: ControllerTools,
        catalog: Catalog,
        work: Path,
    ):
        self.recipe, self.tools, self.catalog, self.work = recipe, tools, catalog, work
        glibc_minor = max((minor for minor in _UV_GLIBCS if minor <= numbers(glibc)[1]), default=_UV_GLIBCS[0])
        self.platform = f"{PLATFORM.machine}-manylinux_2_{glibc_minor}"
        self.provided = {project.name: _placeholder(project, work) for project in provided}
        found = indexed(recipe, catalog)
        self.pins = {**recipe["pins"], **found}
        self.urls = {name: url for name, pin in self.pins.items() if (url := self.provided.get(name) or pin.get("url"))}
        self.urls |= {name: address(name, pin, recipe["python"], tools) for name, pin in found.items()}
        lines = recipe["extras"]
        self.constraints = [line.partition(" ")[2] for line in lines if line.startswith("--constraint ")]
        self.index_options = [line for line in lines if line.startswith("-") and not line.startswith("--constraint ")]
        self.extras = [line for line in lines if not line.startswith("-")]
        for url in self.urls.values():
            if url.startswith(f"{tools.network.torch_index}/nightly/"):
                self.index_options.append(f"--extra-index-url {url.rpartition('/')[0]}")

    def resolve(self, keep: Sequence[Wheel]) -> list[Wheel]:
        """Return every wheel to install. `keep`: the versions installed now, which stay where they still fit."""
        own = [self._pin_line(name, pin) for name, pin in self.pins.items()]
        own += self.recipe["wheels"]
        extras = [split_hashes(line)[0] for line in self.extras if not self._is_pinned(line)]
        extras += self.recipe["helps"]
        if self.recipe["python"] == "3.5":
            rows = self._with_pip([line for line in own if line != "pip"] + extras)
        else:
            rows = self._with_uv(own, keep, [":all:"])
            if extras or self.constraints:
                rows = self._preferring_wheels(own + extras, keep, [row["name"] for row in rows])
        self._assert_pins_held(rows)
        return [self._with_users_hashes(row) for row in rows if row["name"] not in self.provided]

    def _pin_line(self, name: str, pin: Pin) -> str:
        wanted = f"{name}[{','.join(pin['extras'])}]" if "extras" in pin else name
        # === keeps another index's 1.7.1+cpu from passing for 1.7.1.
        return f"{wanted} @ {self.urls[name]}" if name in self.urls else f"{wanted}==={pin['version']}"

    def _is_source_only(self, package: str) -> bool:
        known = self.catalog.software_of(package)
        return bool(known.source_only if known else _TENSORRT_STUB.fullmatch(package))

    def _is_pinned(self, line: str) -> bool:
        """Tell whether a line names a pinned package. The plan has already compared it with the chosen build."""
        wanted = as_requirement(line)
        return bool(wanted and wanted.name in self.pins and not wanted.marker and not wanted.extras)

    def _preferring_wheels(self, lines: list[str], keep: Sequence[Wheel], binary: list[str]) -> list[Wheel]:
        """Resolve, and try older releases of a dependency whose newest lacks a wheel: hosts often have no compiler."""
        named = {wanted.name for wanted in map(as_requirement, lines) if wanted}
        while True:
            try:
                rows = self._with_uv(lines, keep, binary)
                break
            except Refusal as refusal:
                unbuildable = re.search(r"Failed to (?:download and )?build `([\w.-]+)==", str(refusal))
                if not unbuildable or unbuildable[1] in (*binary, *named):
                    raise
                binary = [*binary, unbuildable[1]]
        for name in [row["name"] for row in rows if row.get("build") and row["name"] not in named]:
            with contextlib.suppress(Refusal):
                trial = self._with_uv(lines, keep, [*binary, name])
                if all(row in trial for row in rows if row["name"] in named):
                    rows, binary = trial, [*binary, name]
        return rows

    def _with_uv(self, lines: list[str], keep: Sequence[Wheel], binary: list[str]) -> list[Wheel]:
        python = self.recipe["python"]
        sources = [name for name in self.recipe["pins"] if self._is_source_only(name)]
        output = self._file("pylock.toml", _preferences(keep))
        command: list[str | Path] = [
            *(self.tools.uv, "pip", "compile", self._file("wanted.in", [*self.index_options, *lines])),
            *("--constraints", self._file("constraints.in", [split_hashes(c)[0] for c in self.constraints]).as_uri()),
            *("--build-constraints", self._file("build.in", self.recipe["build_constraints"]).as_uri()),
            *("--python", self.tools.interpreter(python) if sources or binary != [":all:"] else self.tools.python),
            *("--python-version", python, "--python-platform", self.platform),
            *(f"--only-binary={name}" for name in binary if name not in sources),
            *(f"--no-binary={name}" for name in sources),
            *("--output-file", output, "--quiet", "--no-sources"),
        ]
        self._run(command)
        return [_row(package, self.work) for package in tomllib.loads(output.read_text(encoding="utf-8"))["packages"]]

    def _with_pip(self, lines: list[str]) -> list[Wheel]:
        """Download what pip picks and hash that, as pip 20 cannot write a lock."""
        folder = self.work / "downloads"
        wanted = self._file("wanted.in", [*self.index_options, *(line.replace("===", "==") for line in lines)])
        constraints = self._file("constraints.in", self.constraints)
        pip = [self.tools.interpreter("3.5"), "-m", "pip", "download", "--prefer-binary", "--progress-bar=off"]
        self._run([*pip, "--dest", folder, "--requirement", wanted, "--constraint", constraints])
        urls = {**{w.name: w.url for w in map(as_requirement, self.extras) if w and w.url}, **self.urls}
        rows: list[Wheel] = []
        for file in sorted(folder.iterdir()):
            name, version, *_ = (parse_wheel_filename if file.suffix == ".whl" else parse_sdist_filename)(file.name)
            rows.append({"name": name, "version": str(version), "sha256": [sha256_of(file)]})
            if name in urls:
                rows[-1]["url"] = urls[name].partition("#")[0]
        return rows

    def _run(self, command: Sequence[str | Path]) -> None:
        succeeded, output = self.tools.shell.attempt(command, cwd=self.work)
        if not succeeded and command[0] == self.tools.uv and may_be_the_cache(output):
            self.tools.shell.attempt([self.tools.uv, "cache", "clean"])
            succeeded, output = self.tools.shell.attempt(command, cwd=self.work)
        if succeeded:
            return
        if blames_the_machine(output):
            raise DlstackError(f"The resolver could not finish:\n{last_lines(output)}")
        if _NETWORK_FAULT.search(output):
            raise DlstackError(f"The package index cannot be reached:\n{last_lines(output)}")
        lines = [line for line in output.splitlines() if line.strip()]
        excerpt = "\n".join(lines if len(lines) <= 24 else [*lines[:12], "...", *lines[-11:]])
        held = "".join(f", {name} {pin['version']}" for name, pin in self.recipe["pins"].items())
        frameworks = (self.catalog.frameworks.get(self.catalog.family_of(name)) for name in self.recipe["pins"])
        example = "".join(f"{known.name}==VERSION or " for known in frameworks if known)
        raise Refusal(
            f"These packages cannot be had beside Python {self.recipe['python']}{held}:\n{excerpt}\n"
            "The framework is never replaced to suit them. If they need another one, or another Python, say so in a "
            f"SPEC, as in {example}python==3.10.",
            ["packages-resolve"],
        )

    def _assert_pins_held(self, rows: Sequence[Wheel]) -> None:
        pins = self.recipe["pins"]
        # TensorRT is several packages of one family, which belong together.
        held = {self.catalog.family_of(name): name for name in pins if self.catalog.family_of(name) != "tensorrt"}
        for row in rows:
            name = held.get(self.catalog.family_of(row["name"]))
            if not name:
                continue
            from_elsewhere = "url" in row and row["name"] not in self.urls
            other_version = Version(row["version"]).release != Version(pins[name]["version"]).release
            if name != row["name"] or from_elsewhere or other_version:
                raise Refusal(
                    f"Another package pulls in {row['name']} {row['version']}, which would overwrite {name}.",
                    ["framework-stays"],
                )

    def _with_users_hashes(self, row: Wheel) -> Wheel:
        for line in self.extras:
            wanted, hashes = as_requirement(line), [digest[7:] for digest in split_hashes(line)[1]]
            if wanted and wanted.name == row["name"] and hashes and not wanted.marker:
                if not set(hashes) & set(row["sha256"]):
                    raise Refusal(f"No file of {row['name']} {row['version']} has a hash that the requirements allow.")
                return {**row, "sha256": sorted(set(hashes) & set(row["sha256"]))}
        return row

    def _file(self, name: str, lines: Sequence[str]) -> Path:
        (self.work / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.work / name


def _row(package: Mapping[str, Any], work: Path) -> Wheel:
    """Return a lock's row from uv's pylock.toml. It names an address only for a package that no index gave."""
    files = package.get("wheels") or [package[key] for key in ("sdist", "archive") if key in package]
    row: Wheel = {
        "name": canonicalize_name(package["name"]),
        "version": package.get("version", "0"),
        "sha256": sorted({file["hashes"]["sha256"] for file in files if "sha256" in file.get("hashes", {})}),
    }
    if "sdist" in package and not package.get("wheels"):
        row["build"] = True
    if vcs := package.get("vcs"):
        row["url"] = f"git+{vcs['url']}@{vcs['commit-id']}"
    elif place := package.get("archive") or package.get("directory"):
        row["url"] = place["url"].partition("#")[0] if "url" in place else (work / place["path"]).resolve().as_uri()
    if subdirectory := (vcs or package.get("archive") or {}).get("subdirectory"):
        row["url"] += f"#subdirectory={subdirectory}"
    return row


def _preferences(keep: Sequence[Wheel]) -> list[str]:
    """Return the lines of a pylock.toml with these versions: uv prefers those that it finds in its output file."""
    lines = ['lock-version = "1.0"', 'created-by = "dlstack"']
    if not keep:
        lines.append("packages = []")
    for row in keep:
        lines += ["[[packages]]", f'name = "{row["name"]}"', f'version = "{row["version"]}"']
    return lines


def _placeholder(project: Provided, folder: Path) -> str:
    """Write an empty wheel that tells the resolver what conda-forge supplies, and return its address."""
    stem = f"{project.name.replace('-', '_')}-{project.version}"
    path, info = folder / f"{stem}-py3-none-any.whl", f"{stem}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {project.name}", f"Version: {project.version}"]
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", "\n".join([*headers, *(f"Requires-Dist: {r}" for r in project.requires), ""])
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path.as_uri()
