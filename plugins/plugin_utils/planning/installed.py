"""Describes the stacks that a host already has, in the plan's shape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..catalog.lookup import leading_role
from ..model.errors import no_such_stack
from ..model.facts import Facts
from ..model.layer_kinds import LAYER_KINDS
from ..model.request import Request
from ..solver.driver import Driver
from ..solver.machine import machine_for, readable
from .plan import describe


def installed_plan(request: Request, facts: Facts, names: Sequence[str]) -> dict[str, Any]:
    """The named stacks, or all. Each is held against the GPUs declared now, else the real ones, else its own."""
    machine = machine_for(request, facts)
    for name in names:
        if name not in machine.installed:
            raise no_such_stack(name, machine.home, machine.installed)
    host = describe(machine)
    stacks = []
    for name in names or machine.installed:
        record = readable(name, machine.installed[name]) or _LOST
        target = {**record["target"], **({"gpus": host["gpus"]} if host["gpus"] else {})}
        target["gpu_declined"] = machine.gpu_declined or (target["gpu_declined"] and not request.gpus)
        kept = {key: record.get(key) for key in ("versions", "source", "recipe", "command")}
        kept["role"] = leading_role(record["versions"])
        stacks.append({"name": name, "path": f"{machine.home}/stacks/{name}/current", **kept, "target": target})
    driver = Driver("keep" if machine.driver else "none", machine.driver, machine.driver_module)
    finished = filter(None, map(machine.state.layer, () if names else LAYER_KINDS))
    layers = [{**layer, "action": "keep", "notes": []} for layer in finished]
    system = {layer["name"]: layer["version"] for layer in layers if layer["name"] != "driver"}
    for layer in (layer for layer in layers if layer["name"] == "driver"):
        layer["version"] = machine.driver or machine.state.built_driver or layer["version"]
        driver = Driver("keep", layer["version"], layer["spec"]["module"])
    found = {"driver": driver.as_json(), "system": system, "layers": layers, "stacks": stacks}
    return {**host, **found, "notes": list(machine.notes)}


_LOST: dict[str, Any] = {
    "versions": {},
    "recipe": {"nvcc": False, "archs": []},
    "target": {"gpus": [], "gpu_declined": False, "forced": False},
}
