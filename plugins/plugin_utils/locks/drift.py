"""How a host differs from its plan. Drift is what `run` would change."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..inputs.requirements import as_requirement
from ..model.facts import Facts
from ..solver.state import state_from

Stack = Mapping[str, Any]
Rows = Mapping[tuple[str, str], tuple[str, Any]]  # by kind and name, a version and its hashes
MAX_NAMED = 4


def host_state(facts: Facts) -> dict[str, Any]:
    state = state_from(facts)
    seen = facts["smi"]["gpus"] if facts["smi"] else []
    toolkits = [*state.toolkits.values(), *filter(None, [state.packages.get("nvidia-cuda-toolkit")])]
    return {
        "driver_loaded": facts["module"]["version"] or next((gpu["driver"] for gpu in seen), None),
        "driver_installed": state.driver_on_disk,
        "kernel": facts["kernel"],
        "toolkits": toolkits,
        "stacks": {name: (record or {}).get("versions", {}) for name, record in facts["stacks"].items()},
    }


def drift(plan: Mapping[str, Any], facts: Facts, inspected: Mapping[str, Mapping[str, Any]]) -> list[dict[str, str]]:
    """`inspected`: by stack, what its files show."""
    state = host_state(facts)
    found = [
        (layer["name"], f"{layer['version']} is wanted, and is missing or not as planned")
        for layer in plan["layers"]
        if layer["action"] == "install"
    ]
    loaded, installed = state["driver_loaded"], state["driver_installed"]
    if loaded and installed and loaded != installed:
        found.append(("driver", f"{loaded} is loaded but {installed} is installed: a reboot is owed"))
    for stack in plan["stacks"]:
        name = stack["name"]
        if stack["source"] != "notebook":
            details = _stack_drift(stack, facts["stacks"], inspected.get(name, {}))
            found += [(f"stack {name}", detail) for detail in details]
    return [{"subject": subject, "detail": detail} for subject, detail in found]


def broken_bounds(by_hand: Sequence[str], recipe: Mapping[str, Any]) -> list[str]:
    """Packages that were changed by hand to a version that the framework cannot take."""
    bounds = {wanted.name: wanted for wanted in map(as_requirement, recipe["wheels"]) if wanted and wanted.specifier}
    return [
        f"{name} {version} was installed by hand, and the stack needs {bounds[name]}"
        for name, _, version in (package.partition(" ") for package in by_hand)
        if name in bounds and version and not bounds[name].specifier.contains(version, prereleases=True)
    ]


def _stack_drift(stack: Stack, records: Mapping[str, Stack | None], files: Mapping[str, Any]) -> Iterator[str]:
    record = records.get(stack["name"])
    if not record:
        yield "its record is gone" if stack["name"] in records else "not installed"
        return
    yield from files.get("problems", ())
    yield from broken_bounds(files.get("by_hand", ()), stack["recipe"])
    if stack.get("locked"):
        differences = _differences(_packages(record["lock"]), _packages(stack["lock"]))
        if files.get("by_hand"):
            yield f"changed by hand: {_some(files['by_hand'])}"
    else:
        differences = _differences(_asked(record), _asked(stack)) if record["recipe"] != stack["recipe"] else []
    if differences or record["recipe"] != stack["recipe"]:
        yield _some(differences) or "it was built for another request"


def _packages(lock: Mapping[str, Any]) -> Rows:
    return {(kind, row["name"]): (row["version"], row["sha256"]) for kind in ("conda", "wheels") for row in lock[kind]}


def _asked(stack: Stack) -> Rows:
    """Without the versions that only resolution settles."""
    versions = {name: version for name, version in stack["versions"].items() if name not in ("numpy", "cudnn")}
    extras = {("with", line): ("", None) for line in stack["recipe"]["extras"]}
    return {**{("spec", name): (version, None) for name, version in versions.items()}, **extras}


def _differences(have: Rows, wanted: Rows) -> list[str]:
    def words(key: tuple[str, str]) -> str:
        if key not in have or key not in wanted:
            return f"{key[1]} is {'missing' if key in wanted else 'extra'}"
        ours, theirs = have[key][0], wanted[key][0]
        return f"{key[1]} is {ours}, not {theirs}" if ours != theirs else f"{key[1]} is another build of {ours}"

    return [words(key) for key in {**wanted, **have} if have.get(key) != wanted.get(key)]


def _some(items: list[str]) -> str:
    return "; ".join(items[:MAX_NAMED]) + f"; and {len(items) - MAX_NAMED} more" * (len(items) > MAX_NAMED)
