"""Removes a system layer, or one version of a layer that holds several side by side."""

from __future__ import annotations

import re
from pathlib import Path

from ..apt import dpkg
from ..apt.transaction import Apt
from ..common.commands import StepFailed
from ..common.ledger import Ledger

_VERSION = r"\d+(?:\.\d+)*"


def remove_layer(apt: Apt, version: str) -> bool:
    """Remove one version, or everything if none is named or no other is there. Return whether there was anything."""
    if not version or all(_matches(own, version) for own in _versions(apt.ledger)):
        apt.uninstall()
        apt.ledger.close()
    elif not _remove_version(apt, version):
        return False
    if not apt.ledger.check_mode:
        apt.get.shell.run(["ldconfig"])
    return True


def _remove_version(apt: Apt, version: str) -> bool:
    ledger = apt.ledger
    going = {own for own in _versions(ledger) if _matches(own, version)}
    if not going:
        return False
    if (default := (ledger.record["layer"] or {}).get("version")) in going:
        others = " or ".join(sorted(_versions(ledger) - going))
        raise StepFailed(
            f"{ledger.name} {default} is the one in use. Ask for {others} first, or name no version to remove them all."
        )
    for own in going:
        _purge(apt, {name for name in ledger.record["added"] if name.endswith(f"-{own.replace('.', '-')}")})
        for path in [path for path, of in _paths(ledger).items() if of == own]:
            ledger.release(path)
    # NVIDIA's packages take /usr/local/cuda with them, wherever it leads by now.
    for path, target in ledger.record["links"].items():
        ledger.link(path, target)
    return True


def _purge(apt: Apt, packages: set[str]) -> None:
    ledger, going = apt.ledger, dpkg.unneeded(packages, dpkg.installed())
    if going and not ledger.check_mode:
        apt.get.repair()
    apt.purge(going)
    wanted = [name for name in ledger.record["wanted"] if name not in packages]
    ledger.save(wanted=wanted, added=[name for name in ledger.record["added"] if name not in going])


def _versions(ledger: Ledger) -> set[str]:
    layer = ledger.record["layer"]
    return {*_paths(ledger).values(), *([layer["version"]] if layer else [])}


def _paths(ledger: Ledger) -> dict[str, str]:
    """Return the folders and files that are named after a version, with that version."""
    named = re.compile(rf"(?:dlstack-)?{ledger.name}-({_VERSION})(?:\.conf|-cuda.*)?")
    paths = (*ledger.record["claims"], *ledger.record["files"])
    return {path: match[1] for path in paths if (match := named.fullmatch(Path(path).name))}


def _matches(own: str, version: str) -> bool:
    if not (match := re.fullmatch(rf"(?:==)?({_VERSION})(?:\.\*)?", version.strip())):
        raise StepFailed(f"With the state absent, give one version such as 12.4, or none. {version!r} is neither.")
    return all(mine == wanted for mine, wanted in zip(own.split("."), match[1].split(".")))
