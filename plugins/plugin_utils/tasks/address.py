"""Names a task's host for a command that the user is to type."""

from __future__ import annotations

from .action import Action


def address_of(action: Action) -> str | None:
    """Return the host's address as --host takes it, or None for this machine."""
    if action.is_local:
        return None
    address = str(action.variable("ansible_host") or action.variable("inventory_hostname"))
    if ":" in address:
        address = f"[{address}]"
    if user := action.variable("ansible_user"):
        address = f"{user}@{address}"
    if port := action.variable("ansible_port"):
        address = f"{address}:{port}"
    return address
