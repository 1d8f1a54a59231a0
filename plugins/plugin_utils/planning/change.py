"""Plans `add` and `drop`: a stack's saved request with the change made, and nothing else of the host."""

from __future__ import annotations

from dataclasses import replace

from ...module_utils.stacks.record import built_from
from ..catalog.load import catalog_paths, load_catalog
from ..inputs.change import Change, Variables, changed_request, lines_of_its_files
from ..inputs.request import parse_request
from ..inputs.stacks import without_lines
from ..inputs.stored_command import command_of, variables_of
from ..locks.compatibility import with_earlier_gpus
from ..model.catalog import Catalog
from ..model.errors import BadInput, Refusal, listed, no_such_stack
from ..model.facts import Facts
from ..model.plan import Plan
from ..model.request import Request
from ..model.stack import Stack, StackRecord
from ..solver.machine import readable
from .plan import make_plan

_OF_THE_SYSTEM = ("dlstack_system", "dlstack_system_source", "dlstack_files")
_OF_A_LOCK = ("dlstack_lock", "dlstack_bundle")


def changed_plan(change: Change, facts: Facts, is_remote: bool, shared: bool = False) -> Plan:
    if change.stack not in facts["stacks"]:
        raise no_such_stack(change.stack, facts["home"], facts["stacks"])
    record = readable(change.stack, facts["stacks"][change.stack])
    if not record:
        raise BadInput(f"The record of {change.stack} is gone, and its request with it. `dlstack run` builds it again.")
    saved = variables_of(record["command"])
    if shared:
        saved["dlstack_shared"] = True
    catalog = load_catalog(catalog_paths(saved.get("dlstack_catalog")))
    notes = []
    if lock := next((saved[key] for key in _OF_A_LOCK if key in saved), None):
        saved = _apart_from_its_lock(saved, lock, record, catalog)
        notes.append(f"{change.stack} now departs from {lock}. Installing that again undoes the change.")
    variables = changed_request(saved, change, record, catalog)
    # A stack that was built in a job with GPUs stays theirs when it is changed from a login node.
    request = with_earlier_gpus(_request(variables, saved, record), record["target"]["gpus"], facts)
    plan = make_plan(replace(request, is_remote=is_remote), facts)
    stack: Stack = {**plan["stacks"][0], "command": command_of(variables), "fallbacks": []}
    _require_the_rest_to_stay(stack, record, change, catalog)
    if change.drop and not change.add and stack["recipe"] == record["recipe"]:
        raise BadInput(f"Nothing is dropped, as the rest of {change.stack} needs {listed(change.drop)}.")
    stack["change"] = {
        "added": [asked.line for asked in change.add],
        "dropped": list(change.drop),
        "named": [
            *change.names,
            *(name for name in record["recipe"]["pins"] if catalog.family_of(name) in change.names),
        ],
        "replaces": built_from(record),
    }
    if "origin" in stack and "git" in record.get("origin", ()):
        stack["origin"] = {**stack["origin"], "git": record["origin"]["git"]}
    return {**plan, "stacks": [stack], "notes": notes}


def _request(variables: Variables, saved: Variables, record: StackRecord) -> Request:
    """Parse the request for the stack alone. Its requirements files count as they were, unless they list folders."""
    own = {key: value for key, value in variables.items() if key not in _OF_THE_SYSTEM}
    own["dlstack_name"] = record["name"]
    if "git" in record.get("origin", ()):
        own["dlstack_from"] = record["origin"]["folder"]
    reads_files = "dlstack_from" in own or "folders" in record["recipe"]
    request = parse_request(own if reads_files else {**own, "dlstack_requirements": None})
    (stack,) = request.stacks
    if not reads_files:
        lines = (lines_of_its_files(saved, record), record["recipe"].get("editable", ()))
        plain, editable = (without_lines(kind, stack.without, request.catalog) for kind in lines)
        stack = replace(stack, file_lines=plain, editable=editable)
    return replace(request, stacks=(stack,), system=(), implied=(), absent={})


def _apart_from_its_lock(saved: Variables, lock: str, record: StackRecord, catalog: Catalog) -> Variables:
    """Return a request for what a lock gave."""
    recipe, versions = record["recipe"], record["versions"]
    if {"leeway", "folders", "native", "editable"} & set(recipe) or any(own[0] == "-" for own in recipe["extras"]):
        raise BadInput(
            f"{record['name']} is as {lock} holds it. Change the project or the files that the lock was made from, "
            "and run `dlstack lock` again."
        )
    names = [name for name in (*catalog.software, "tensorrt", "python", "cuda") if name in versions]
    specs = [f"{name}=={versions[name]}" for name in names]
    specs += ["nvcc"] * recipe["nvcc"] + ["jupyter"] * ("jupyterlab" in recipe["wheels"])
    own = {"specs": specs, "with": recipe["extras"], "conda": recipe.get("asked_conda"), "as_of": recipe.get("as_of")}
    kept = {key: value for key, value in saved.items() if key not in _OF_A_LOCK}
    return {**kept, "dlstack_name": record["name"], **{f"dlstack_{key}": value for key, value in own.items() if value}}


def _require_the_rest_to_stay(stack: Stack, record: StackRecord, change: Change, catalog: Catalog) -> None:
    before, after = _chosen(record, catalog), _chosen(stack, catalog)
    moves = [
        f"{name} from {before[name]} to {version}"
        for name, version in after.items()
        if before.get(name, version) != version and not (name in change.names and name in catalog.companions)
    ]
    if moves:
        raise Refusal(
            f"That would move {listed(moves)}, and `add` and `drop` keep those. To rebuild {change.stack} so:\n"
            f"  {stack['command']}",
            ["versions-stay"],
        )


def _chosen(stack: Stack | StackRecord, catalog: Catalog) -> dict[str, str]:
    recipe = stack["recipe"]
    pins = {
        catalog.family_of(name): "+".join(
            filter(None, (pin["version"], pin["variant"] if pin["from"] != "pypi" else ""))
        )
        for name, pin in recipe["pins"].items()
    }
    return {**pins, "python": recipe["python"], **({"cuda": recipe["cuda"]} if recipe["cuda"] else {})}
