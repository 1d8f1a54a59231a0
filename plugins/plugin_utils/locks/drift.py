"""Finds how a host differs from its plan. Drift is what `run` would change."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...module_utils.common.hashes import key_of
from ..inputs.requirements import as_requirement
from ..model.facts import Facts
from ..model.plan import Plan
from ..model.platform import PLATFORM
from ..model.stack import LOST_KERNEL, Packages, Recipe, Stack, StackRecord
from ..results.records import Drift, HostState
from ..solver.state import state_from

MAX_NAMED = 4
_ON_LINUX = {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": PLATFORM.machine}
_SETTLED_BY_RESOLUTION = ("numpy", "cudnn")


class _Release(NamedTuple):
    version: str
    hashes: str | list[str] | None = None


_Releases = dict[tuple[str, str], _Release]  # by kind and name


def host_state(facts: Facts) -> HostState:
    """Return what the host has now."""
    state = state_from(facts)
    seen = facts["smi"]["gpus"] if facts["smi"] else []
    toolkits = list(state.toolkits.values())
    if from_distribution := state.packages.get("nvidia-cuda-toolkit"):
        toolkits.append(from_distribution)
    return {
        "driver_loaded": facts["module"]["version"] or next((gpu["driver"] for gpu in seen), None),
        "driver_installed": state.driver_on_disk,
        "kernel": facts["kernel"],
        "toolkits": toolkits,
        "stacks": {name: record.get("versions", {}) if record else {} for name, record in facts["stacks"].items()},
    }


def drift(plan: Plan, facts: Facts, inspected: Mapping[str, Mapping[str, Any]]) -> list[Drift]:
    """Return each difference. `inspected` holds the condition of each installed stack's files."""
    found = []
    for layer in plan["layers"]:
        if layer["action"] == "install":
            found.append((layer["name"], f"{layer['version']} is wanted, and is missing or not as planned"))
        elif layer["action"] == "adopt":
            found.append((layer["name"], f"{layer['version']} is to be adopted"))
        elif layer["action"] == "remove":
            found.append((layer["name"], "it is to be removed, and is still there"))
    state = host_state(facts)
    loaded, installed = state["driver_loaded"], state["driver_installed"]
    if loaded and installed and loaded != installed:
        found.append(("driver", f"{loaded} is loaded but {installed} is installed: a reboot is owed"))
    for stack in plan["stacks"]:
        if stack["source"] != "notebook":
            details = _stack_drift(stack, facts["stacks"], inspected.get(stack["name"], {}))
            found += [(f"stack {stack['name']}", detail) for detail in details]
    return [{"subject": subject, "detail": detail} for subject, detail in found]


def state_of(files: Mapping[str, Any], recipe: Recipe, lock: Packages, exact: bool) -> tuple[str, list[str]]:
    """Return what a stack with files in this condition is, beside its plan, and its damage if it has any."""
    if problems := files["problems"] + broken_bounds(files["by_hand"], recipe):
        return "damaged", problems
    if not files["built_from"]:
        return "absent", []
    is_as_planned = files["built_from"] == key_of([recipe, lock]) and not (exact and files["by_hand"])
    return "intact" if is_as_planned else "outdated", []


def broken_bounds(by_hand: Sequence[str], recipe: Recipe) -> list[str]:
    """Describe each package that was changed by hand to a version that the framework or the request rules out."""
    changed = dict(package.split(" ", 1) for package in by_hand if " " in package)
    if not changed:
        return []
    python = {"python_version": recipe["python"], "python_full_version": f"{recipe['python']}.0", **_ON_LINUX}
    broken = {}
    for line in (*recipe["wheels"], *recipe["helps"], *recipe["extras"]):
        wanted = as_requirement(line.removeprefix("--constraint "))
        if wanted and wanted.name in changed and (not wanted.marker or wanted.marker.evaluate(python)):
            version = changed[wanted.name]
            if wanted.url or not wanted.specifier.contains(version, prereleases=True):
                broken[wanted.name] = f"{wanted.name} {version} was installed by hand, and the stack needs {wanted}"
    return list(broken.values())


def _stack_drift(stack: Stack, records: Mapping[str, StackRecord | None], files: Mapping[str, Any]) -> Iterator[str]:
    record = records.get(stack["name"])
    if not record:
        yield "its record is gone" if stack["name"] in records else "not installed"
        return
    by_hand = files.get("by_hand", ())
    yield from files.get("problems", ())
    yield from broken_bounds(by_hand, stack["recipe"])
    if stack["kernel_is_lost"]:
        yield LOST_KERNEL
    if record.get("proven") is False:
        yield "unproven: a check failed or did not end"
    other_recipe = record["recipe"] != stack["recipe"]
    differences = []
    if stack.get("locked"):
        differences = package_differences(record["lock"], stack["lock"])
        if by_hand:
            yield f"changed by hand: {_first_few(by_hand)}"
    elif other_recipe:
        differences = _differences(_asked_for(record), _asked_for(stack))
    if differences:
        yield _first_few(differences)
    elif other_recipe:
        yield "it was built for another request"


def package_differences(have: Packages, wanted: Packages) -> list[str]:
    return _differences(_packages(have), _packages(wanted))


def _packages(lock: Packages) -> _Releases:
    conda = {("conda", row["name"]): _Release(row["version"], row["sha256"]) for row in lock["conda"]}
    wheels = {("wheel", row["name"]): _Release(row["version"], row["sha256"]) for row in lock["wheels"]}
    return conda | wheels


def _asked_for(stack: Stack | StackRecord) -> _Releases:
    """Return the versions that the solver chose, and the user's other packages."""
    chosen = {
        ("spec", name): _Release(version)
        for name, version in stack["versions"].items()
        if name not in _SETTLED_BY_RESOLUTION
    }
    return chosen | {("with", line): _Release("") for line in stack["recipe"]["extras"]}


def _differences(have: _Releases, wanted: _Releases) -> list[str]:
    found = []
    for key in wanted | have:
        _kind, name = key
        if key not in have:
            found.append(f"{name} is missing")
        elif key not in wanted:
            found.append(f"{name} is extra")
        elif have[key].version != wanted[key].version:
            found.append(f"{name} is {have[key].version}, not {wanted[key].version}")
        elif have[key].hashes != wanted[key].hashes:
            found.append(f"{name} is another build of {have[key].version}")
    return found


def _first_few(items: Sequence[str]) -> str:
    named = list(items[:MAX_NAMED])
    if len(items) > MAX_NAMED:
        named.append(f"and {len(items) - MAX_NAMED} more")
    return "; ".join(named)
