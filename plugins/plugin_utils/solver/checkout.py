"""Where a host has a project's files: in the project's own folder or, on another host, in a copy of it."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.errors import BadInput
from ..model.project import Checkout, Folder, Origin
from ..model.stack import Recipe
from .machine import Machine


def folder_on(machine: Machine, name: str, origin: Origin) -> str:
    return f"{machine.home}/projects/{name}" if machine.is_remote else origin["folder"]


def checkout_on(machine: Machine, name: str, origin: Origin, folders: Sequence[Folder]) -> Checkout:
    if machine.is_remote and (outside := [own["path"] for own in folders if own["path"].startswith("..")]):
        raise BadInput(
            f"Only the files in {origin['folder']} go to another host, and {outside[0]} is outside it. "
            "List that package by its git address."
        )
    return {"path": folder_on(machine, name, origin), "sources": origin.get("sources", "")}


def without_checkout(recipe: Recipe) -> Recipe:
    """Return the recipe as a lock holds it."""
    portable = recipe.copy()
    portable.pop("checkout", None)
    return portable
