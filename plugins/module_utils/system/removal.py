"""Removes a system layer, or one version of a layer that holds several side by side."""

from __future__ import annotations

from ..apt import dpkg
from ..apt.transaction import Apt
from ..common.commands import StepFailed
from ..facts.layer_versions import held_versions, versioned_paths, versions_named


def remove_layer(apt: Apt, version: str) -> bool:
    """Remove one version, or everything if none is named or no other is there. Return whether there was anything."""
    held = held_versions(apt.ledger.name, apt.ledger.record)
    going = versions_named(version, held) if version and held else held
    if going is None:
        raise StepFailed(f"With the state absent, give one version such as 12.4, or none. {version!r} is neither.")
    if going == held:
        apt.uninstall()
        apt.ledger.close()
    elif going:
        _remove_versions(apt, going, staying=held - going)
    else:
        return False
    if not apt.ledger.check_mode:
        apt.get.shell.run(["ldconfig"])
    return True


def _remove_versions(apt: Apt, going: set[str], staying: set[str]) -> None:
    ledger = apt.ledger
    if (default := (ledger.record["layer"] or {}).get("version")) in going:
        others = " or ".join(sorted(staying))
        raise StepFailed(
            f"{ledger.name} {default} is the one in use. Ask for {others} first, or name no version to remove them all."
        )
    for own in going:
        _purge(apt, {name for name in ledger.record["added"] if name.endswith(f"-{own.replace('.', '-')}")})
        for path in [path for path, of in versioned_paths(ledger.name, ledger.record).items() if of == own]:
            ledger.release(path)
    # NVIDIA's packages take /usr/local/cuda with them, wherever it leads by now.
    for path, target in ledger.record["links"].items():
        ledger.link(path, target)


def _purge(apt: Apt, packages: set[str]) -> None:
    ledger, going = apt.ledger, dpkg.unneeded(packages, dpkg.installed())
    if going and not ledger.check_mode:
        apt.get.repair()
    apt.purge(going)
    wanted = [name for name in ledger.record["wanted"] if name not in packages]
    ledger.save(wanted=wanted, added=[name for name in ledger.record["added"] if name not in going])
