"""Tells one build of a package from another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ...plugin_utils.model.stack import Packages, Recipe, Wheel


def made_from(row: Wheel, lock: Packages, recipe: Recipe) -> list[Any]:
    """Return all that makes one build differ from another."""
    extension = row["extension"]
    numpy = [own["version"].partition(".")[0] for own in lock["wheels"] if own["name"] == "numpy"]
    headers = [own["version"] for own in lock["conda"] if own["name"].startswith("sysroot")]
    framework = [recipe["pins"].get(extension["against"] or ""), recipe["cuda"], recipe["python"]]
    compiled_with = [row.get("compiles"), recipe["archs"], numpy, headers] if row.get("compiles") else []
    parts: list[Any] = [row["sha256"], row.get("url"), extension["environment"], framework, compiled_with]
    if "path" in row or not extension["against"]:
        parts += [own["version"] for own in lock["wheels"] if own["name"] == "numpy"]
    if "path" in row:
        parts += [row["path"], recipe["checkout"]]
    return [*parts, *filter(None, [row.get("editable"), row.get("config_settings")])]
