"""Installs a lock's wheels into a generation: hashed, with no resolution. uv does it; for Python 3.5, pip."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import Any, Mapping, Sequence

from ..common.commands import StepFailed, may_be_the_cache
from ..common.hashes import key_of
from .host_tools import HostTools
from .integrity import Distribution, canonical, damaged_files, distributions, site_packages

Row = Mapping[str, Any]


class WheelInstaller:
    def __init__(self, generation: Path, lock: Mapping[str, Any], place: HostTools) -> None:
        self.generation, self.lock, self.place = generation, lock, place
        self.python = str(generation / "bin/python")
        self.series = site_packages(generation).parent.name
        self.has_uv = self.series != "python3.5"
        self.build_constraints = place.file("build.txt", lock["build_constraints"]).as_uri()

    def install(self) -> list[str]:
        """Returns the files that differ from their package's own list even when freshly downloaded."""
        rows = self.lock["wheels"]
        if self.place.archive:
            self._install([row for row in rows if row["name"] == "pip"])
            self.archive()
        try:
            self._install(rows)
        except StepFailed as error:
            if not (self.has_uv and may_be_the_cache(str(error))):
                raise
            self.place.shell.run([self.place.tools / "uv", "cache", "clean", *(row["name"] for row in rows)])
            self._install(rows, "--reinstall")
        damage = damaged_files(self.generation, (), [row["name"] for row in rows])
        if damage and self.has_uv:
            self.place.shell.run([self.place.tools / "uv", "cache", "clean", *damage])
            self._install([row for row in rows if row["name"] in damage], "--reinstall")
            damage = damaged_files(self.generation, (), [row["name"] for row in rows])
        return [path for paths in damage.values() for path in paths]

    def archive(self) -> bool:
        """Download or build the wheels that the archive lacks, which uv cannot do. Returns whether there were any."""
        missing = [row for row in self.lock["wheels"] if not self.place.archive.find(self._shelf(row))]
        pip = [self.python, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "--use-pep517", "--progress-bar=off"]
        constraints = dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), self.build_constraints)
        # pip takes hashes on all of a file's lines or on none, and a git commit has none.
        for rows in filter(None, ([r for r in missing if r["sha256"]], [r for r in missing if not r["sha256"]])):
            with tempfile.TemporaryDirectory(dir=self.place.cache) as folder:
                command = [*pip, "--wheel-dir", folder, "--requirement", _requirements(rows, self.lock, self.place)]
                self.place.shell.run(command, None, None, TMPDIR=folder, **constraints)
                wheels = {canonical(wheel.name.split("-")[0]): wheel for wheel in Path(folder).glob("*.whl")}
                for row in rows:
                    self.place.archive.keep(self._shelf(row), wheels[row["name"]])
        return bool(missing)

    def carry_over(self, by_hand: Mapping[str, Distribution]) -> list[str]:
        """Reinstall what the user had added, around the locked packages. Returns what could not be."""
        here = self._versions()
        locked = self.place.file("locked.txt", [f"{name}=={version}" for name, version in here.items()]).as_uri()
        from_index = [
            f"{name}=={found.version}"
            for name, found in by_hand.items()
            if name not in here and not (found.info / "direct_url.json").exists()
        ]

        def install(requirements: Sequence[str]) -> bool:
            return self.place.shell.attempt([*self._pip_install(), "--constraint", locked, "--", *requirements])[0]

        if from_index and not install(from_index):
            for requirement in from_index:
                install([requirement])
        after = self._versions()
        return [f"{name} {found.version}" for name, found in by_hand.items() if after.get(name) != found.version]

    def _install(self, rows: Sequence[Row], *options: str) -> None:
        if not rows:
            return
        command = [*self._pip_install(), "--no-deps", *options]
        command += ["--build-constraints", self.build_constraints] * self.has_uv
        kept = [wheel for row in rows if (wheel := self.place.archive.find(self._shelf(row)))]
        if len(kept) == len(rows):
            wheelhouse = Path(tempfile.mkdtemp(dir=self.place.scratch))
            for wheel in kept:
                (wheelhouse / wheel.name).symlink_to(wheel)
            command += ["--no-index", "--find-links", wheelhouse.as_uri(), "--", *(row["name"] for row in rows)]
        else:
            command += ["--requirement", _requirements(rows, self.lock, self.place)]
        self.place.shell.run(command)

    def _pip_install(self) -> list[str]:
        if self.has_uv:
            return [str(self.place.tools / "uv"), "pip", "install", "--python", self.python]
        return [self.python, "-m", "pip", "install", "--no-warn-script-location"]

    def _shelf(self, row: Row) -> str:
        return f"wheels/{row['name']}-{row['version']}-{key_of([row['sha256'] or row.get('url'), self.series])}"

    def _versions(self) -> dict[str, str]:
        return {name: found.version for name, found in distributions(self.generation).items()}


def prefetch(lock: Mapping[str, Any], series: str, place: HostTools) -> None:
    """Fill uv's cache before the stack has a Python. What fails here is left for the install to report."""
    rows = [row for row in lock["wheels"] if row["sha256"] and not row.get("build")]
    if series != "3.5" and not place.archive:
        place.cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=place.cache, prefix="prefetch-") as nowhere:
            uv = [str(place.tools / "uv"), "pip", "install", "--quiet", "--no-deps", "--only-binary=:all:"]
            target = ["--python", sys.executable, "--python-version", series, "--target", nowhere]
            place.shell.attempt([*uv, *target, "--requirement", _requirements(rows, lock, place)])


def _requirements(rows: Sequence[Row], lock: Mapping[str, Any], place: HostTools) -> str:
    lines = [
        (f"{row['name']} @ {row['url']}" if row.get("url") else f"{row['name']}=={row['version']}")
        + "".join(f" --hash=sha256:{digest}" for digest in row["sha256"])
        for row in rows
    ]
    return str(place.file("wheels.txt", [*lock["index_options"], *lines]))
