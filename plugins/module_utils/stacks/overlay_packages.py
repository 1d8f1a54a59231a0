"""Installs an overlay's packages with its own pip, which has the user's settings and is held to the stack."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Collection, Mapping, Sequence

from ..common.commands import Shell
from ..facts.files import read_json
from ..facts.places import LAUNCHER
from ..facts.python_packages import name_and_version, required_name, stated
from .manifest import PythonPackage, wheel_files


class Pip:
    def __init__(self, overlay: Path) -> None:
        self.command = [str(overlay / LAUNCHER), "python", "-m", "pip", "--disable-pip-version-check", "--no-input"]
        # With the first, the launcher does not warn of what is being mended. The others would undo the overlay's hold.
        env = {name: value for name, value in os.environ.items() if name not in ("PIP_CONSTRAINT", "PIP_USER")}
        self.shell = Shell({**env, "VIRTUAL_ENV": str(overlay)})

    def install(self, lines: Sequence[str], *options: str) -> tuple[bool, str]:
        """`lines` are requirements, or `-e` and an address."""
        editable = [f"--editable={line[3:]}" for line in lines if line.startswith("-e ")]
        plain = [line for line in lines if not line.startswith("-e ")]
        return self.shell.attempt([*self.command, "install", "--progress-bar=off", *options, *editable, "--", *plain])

    def uninstall(self, names: Sequence[str]) -> None:
        if names:
            self.shell.run([*self.command, "uninstall", "--yes", "--", *names])

    def restore(self, lines: Mapping[str, str]) -> dict[str, str]:
        """Install each line as it is or else, if it is only a version, any that fits. Return those that failed."""
        if not lines or self.install(list(lines.values()))[0]:
            return {}

        def is_installed(name: str, line: str) -> bool:
            return self.install([line])[0] or (line.startswith(f"{name}==") and self.install([name])[0])

        return {name: line for name, line in lines.items() if not is_installed(name, line)}


def packages_in(folder: Path) -> dict[str, PythonPackage]:
    """Return the packages in one site-packages folder. An overlay has two while it moves to another Python."""
    found = {name_and_version(info.name): info for info in folder.glob("*-*.*-info")}
    return {name: PythonPackage(version, info) for (name, version), info in found.items()}


def requirement_for(name: str, package: PythonPackage) -> str:
    """Return the line that installs the same package again, from where it came."""
    origin = read_json(str(package.info), "direct_url.json")
    if not origin:
        return f"{name}=={package.version}"
    url = origin["url"]
    if "vcs_info" in origin:
        url = f"{origin['vcs_info']['vcs']}+{url}@{origin['vcs_info']['commit_id']}"
    if "subdirectory" in origin:
        url += f"#subdirectory={origin['subdirectory']}"
    return f"-e {url}" if origin.get("dir_info", {}).get("editable") else f"{name} @ {url}"


def is_compiled_for(package: PythonPackage, frameworks: Collection[str], overlay: Path) -> bool:
    """Tell whether the package has native code and requires one of the frameworks, and so may fit only that release."""
    needs = [line for line in stated(str(package.info), "Requires-Dist") if "extra ==" not in line]
    has_native_code = any(path.endswith(".so") for path, _, _ in wheel_files(package, overlay))
    return has_native_code and any(required_name(line) in frameworks for line in needs)
