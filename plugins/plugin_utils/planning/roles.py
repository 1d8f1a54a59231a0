"""Divides a plan among the roles."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..model.errors import listed
from ..model.facts import Facts
from ..model.layer import Layer
from ..model.layer_kinds import UPGRADE
from ..model.plan import Plan, RunPlan
from ..model.stack import Stack

JUPYTER_ROLE = "jupyter"


def run_plan(
    plan: Plan,
    verify: bool,
    check_mode: bool = False,
    fill_cache: bool = False,
    kernels: Sequence[str] = (),
    can_apply: bool = True,
) -> RunPlan:
    installed = {layer["name"] for layer in plan["layers"] if layer["action"] == "install"}
    return {
        **plan,  # type: ignore[typeddict-item]  # The keys that it lacks are optional.
        "verify": verify and not check_mode,
        "hash_files": verify,
        "fill_cache": fill_cache,
        "kernels": list(kernels),
        "shares_reboot": installed >= {UPGRADE, "driver"},
        "can_apply": can_apply,
    }


def kernels_to_add(stacks: Sequence[Stack], facts: Facts) -> list[str]:
    return [own["name"] for own in stacks if own["source"] != "notebook" and own["path"] not in facts["with_kernels"]]


def may_be_settled(plan: RunPlan, facts: Facts) -> bool:
    """Tell whether the roles would do no more than look at the stacks' files, and find nothing if those are whole."""

    def is_installed(stack: Stack) -> bool:
        record = facts["stacks"].get(stack["name"])
        is_same = record and record.get("recipe") == stack["recipe"] and record.get("lock") == stack.get("lock")
        return bool(is_same) and "proof" not in stack

    has_work = plan["hash_files"] or plan["fill_cache"] or plan["kernels"] or plan["layers"] or "shared" in plan
    return plan["can_apply"] and not has_work and bool(plan["stacks"]) and all(map(is_installed, plan["stacks"]))


def slice_for(plan: RunPlan, role: str) -> RunPlan:
    """Return the plan with only the layers and stacks that one role applies."""
    if not plan["can_apply"]:
        return {**plan, "layers": [], "stacks": [], "kernels": []}
    return {
        **plan,
        "layers": [layer for layer in plan["layers"] if layer["role"] == role],
        "stacks": [stack for stack in plan["stacks"] if role in (stack["role"], JUPYTER_ROLE)],
    }


def is_selected(tags: Collection[str], run_tags: Collection[str], skip_tags: Collection[str]) -> bool:
    """Whether Ansible runs a role with these tags, under --tags and --skip-tags."""
    names = {*tags, "tagged"} if tags else {"untagged"}
    if "never" not in tags:
        names.add("all")
    is_always = "always" in tags
    is_skipped = not (names - {"all"} if is_always else names).isdisjoint(skip_tags)
    return (is_always or not names.isdisjoint(run_tags)) and not is_skipped


def without_roles(plan: Plan, roles: Collection[str]) -> Plan:
    """Return the plan without the work of the roles that will not run, and with a note that names it."""
    gone = [layer["name"] for layer in plan["layers"] if layer["role"] in roles]
    gone_stacks = [f"the stack {stack['name']}" for stack in plan["stacks"] if stack["role"] in roles]
    if not gone and not gone_stacks:
        return plan
    driver = plan["driver"]
    if "driver" in gone and driver["action"] == "install":
        driver = {"action": "none", "branch": None, "module": None, "version": None}
    return {
        **plan,
        "driver": driver,
        "system": {name: version for name, version in plan["system"].items() if name not in gone},
        "layers": [layer for layer in plan["layers"] if layer["role"] not in roles],
        "stacks": [stack for stack in plan["stacks"] if stack["role"] not in roles],
        "notes": [*plan["notes"], f"Left out by the tags: {listed([*gone, *gone_stacks])}."],
    }


def with_release(plan: RunPlan, name: str, release: str) -> RunPlan:
    """The solver names the catalog's newest release of a layer, and the host's package source may have had another."""
    layers: list[Layer] = [{**own, "version": release} if own["name"] == name else own for own in plan["layers"]]
    if name == "driver":
        return {**plan, "driver": {**plan["driver"], "version": release}, "layers": layers}
    return {**plan, "system": {**plan["system"], name: release}, "layers": layers}
