"""A lock names the index that a wheel comes from. Its address there depends on the mirror, and is looked up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..inputs.requirements import as_requirement
from .nvidia_index import find_nvidia_wheel
from .tools import ControllerTools
from .torch_index import find_wheel

Recipe = Mapping[str, Any]
INDEXES = ("pytorch", "nvidia")


def indexed(recipe: Recipe) -> dict[str, Mapping[str, str]]:
    """The pins that come from those indexes, with other packages that are built for torch: torchaudio==2.4.1+cu118."""
    found = {name: pin for name, pin in recipe["pins"].items() if pin["from"] in INDEXES}
    variant = recipe["pins"].get("torch", {}).get("variant")
    for wanted in filter(None, map(as_requirement, recipe["extras"])):
        for clause in wanted.specifier:
            version, _, local = clause.version.partition("+")
            if local == variant and wanted.name in ("torchaudio", "torchtext", "xformers"):
                found[wanted.name] = {"version": version, "from": "pytorch", "variant": local}
    return found


def address(name: str, pin: Mapping[str, str], python: str, tools: ControllerTools) -> str:
    if pin["from"] == "nvidia":
        return find_nvidia_wheel(name, pin["version"], tools)
    return find_wheel(name, pin["version"], pin["variant"], python, tools)


def without_addresses(packages: Mapping[str, Any], recipe: Recipe) -> dict[str, Any]:
    pins = indexed(recipe)

    def portable(row: Mapping[str, Any]) -> Mapping[str, Any]:
        if row["name"] not in pins:
            return row
        return {**{key: row[key] for key in row if key != "url"}, "index": pins[row["name"]]["from"]}

    return {**packages, "wheels": [portable(row) for row in packages["wheels"]]}


def with_addresses(packages: Mapping[str, Any], recipe: Recipe, tools: ControllerTools) -> dict[str, Any]:
    pins = indexed(recipe)

    def located(row: Mapping[str, Any]) -> Mapping[str, Any]:
        if "index" not in row:
            return row
        url = address(row["name"], pins[row["name"]], recipe["python"], tools).partition("#")[0]
        return {**{key: row[key] for key in row if key != "index"}, "url": url}

    return {**packages, "wheels": [located(row) for row in packages["wheels"]]}
