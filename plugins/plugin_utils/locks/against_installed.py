"""Says where a new lock differs from the installed stack of the same name, and why."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.lock import LockedStack, packages_of
from ..model.stack import StackRecord
from ..resolver.addresses import without_addresses
from .drift import package_differences


def differences_from_installed(
    name: str, locked: LockedStack, installed: StackRecord, by_hand: Sequence[str], upgrade: bool, had_lock: bool
) -> Iterator[str]:
    """Yield the warnings. `had_lock`: the lock that is being replaced held this stack."""
    differences = package_differences(without_addresses(installed["lock"], installed["recipe"]), packages_of(locked))
    if differences:
        if upgrade:
            why = "--upgrade takes the newest that fit"
        elif locked["recipe"] != installed["recipe"]:
            why = "it was built for another request"
        elif had_lock:
            why = "the lock keeps the packages that it had; delete it first to lock what is installed"
        else:
            why = "its packages were resolved anew"
        yield f"The installed {name} differs from the lock, as {why}. In the stack, {'; '.join(differences)}."
    if by_hand:
        yield (
            f"The lock does not hold what was installed in {name} by hand, as the request does not name it: "
            f"{', '.join(by_hand)}. To lock a package, add it with --with."
        )
