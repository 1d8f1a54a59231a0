"""A lock names the index that a wheel comes from. Its address there depends on the mirror, and is looked up."""

from __future__ import annotations

from ..inputs.requirements import as_requirement
from ..model.catalog import Catalog
from ..model.stack import Packages, Pin, Recipe, Wheel
from .nvidia_index import find_nvidia_wheel
from .tools import ControllerTools
from .torch_index import find_wheel

INDEXES = ("pytorch", "nvidia")


def indexed(recipe: Recipe, catalog: Catalog) -> dict[str, Pin]:
    """Return the pins of the packages that come from those indexes."""
    offered = {
        name for known in catalog.frameworks.values() if known.name in recipe["pins"] for name in known.index_packages
    }
    return {**_own_pins(recipe), **{name: pin for name, pin in _variant_pins(recipe).items() if name in offered}}


def _own_pins(recipe: Recipe) -> dict[str, Pin]:
    return {name: pin for name, pin in recipe["pins"].items() if pin["from"] in INDEXES}


def _variant_pins(recipe: Recipe) -> dict[str, Pin]:
    """Return a pin for each of the user's other packages that names the stack's variant, as ==0.18.0+cu118 does."""
    variants = {pin["variant"] for pin in recipe["pins"].values()}
    lines = [wanted for wanted in map(as_requirement, recipe["extras"]) if wanted]
    elsewhere = {*recipe["pins"], *(wanted.name for wanted in lines if wanted.url)}
    pins: dict[str, Pin] = {}
    for wanted in lines:
        for clause in wanted.specifier:
            version, _, variant = clause.version.partition("+")
            if variant in variants and wanted.name not in elsewhere:
                pins[wanted.name] = {"version": version, "from": "pytorch", "variant": variant}
    return pins


def address(name: str, pin: Pin, python: str, tools: ControllerTools) -> str:
    if pin["from"] == "nvidia":
        return find_nvidia_wheel(name, pin["version"], tools)
    return find_wheel(name, pin["version"], pin["variant"], python, tools, pin.get("exact", False))


def without_addresses(packages: Packages, recipe: Recipe) -> Packages:
    """Return the packages with the name of the index in place of each address on one."""
    own, others = _own_pins(recipe), _variant_pins(recipe)

    def portable(row: Wheel) -> Wheel:
        # Of the user's other packages, only those that were looked up on an index have an address.
        pin = own.get(row["name"]) or (others.get(row["name"]) if "url" in row else None)
        if not pin:
            return row
        changed = row.copy()
        changed.pop("url", None)
        changed["index"] = pin["from"]
        return changed

    return {**packages, "wheels": [portable(row) for row in packages["wheels"]]}


def with_addresses(packages: Packages, recipe: Recipe, tools: ControllerTools) -> Packages:
    """Return the packages with an address, on the mirror now in use, in place of each name of an index."""
    pins = {**_own_pins(recipe), **_variant_pins(recipe)}

    def located(row: Wheel) -> Wheel:
        if "index" not in row:
            return row
        changed = row.copy()
        del changed["index"]
        changed["url"] = address(row["name"], pins[row["name"]], recipe["python"], tools).partition("#")[0]
        return changed

    return {**packages, "wheels": [located(row) for row in packages["wheels"]]}
