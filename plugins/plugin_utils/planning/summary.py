"""A plan as lines of text, the same for `dlstack plan` and for plain Ansible."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..model.catalog import SOURCES
from ..model.errors import listed, printable
from ..model.layer import Layer
from ..model.plan import Plan
from ..model.stack import Stack, StackFault
from .project_summary import project_lines as project_lines

# Takes text and click.style's keywords.
Style = Callable[..., str]
_ORIGINS = {
    "nvidia": "NVIDIA's repository",
    "distribution": "the distribution",
    "runfile": "a runfile",
    "local-deb": "a local repository",
    "tarball": "a tarball",
    "files": "your files",
    "installed": "your own installation",
}
_INTENTS = {"install": "is to be installed", "adopt": "is to be adopted", "keep": "stays", "remove": "is to be removed"}


def _unstyled(text: str, **_style: object) -> str:
    return text


def plan_lines(plan: Plan, style: Style = _unstyled) -> Iterator[str]:
    yield f"{plan['os']}, {_gpus(plan)}."
    driver = plan["driver"]
    if driver["action"] != "none":
        module = f", {driver['module']} module" if driver["module"] else ""
        yield f"Driver: {driver['action']} {driver['version']}{module}."
    if plan["system"]:
        yield f"System: {versions_text(plan['system'])}."
    for layer in plan["layers"]:
        intent = f"is skipped: {layer['spec']['skipped']}" if layer["action"] == "skip" else _INTENTS[layer["action"]]
        yield f"  - {layer_title(layer)} {intent}."
        for problem in layer["problems"]:
            yield style(f"    In the way: {problem}", fg="yellow")
    yield from plan["notes"]
    for stack in plan["stacks"]:
        yield from stack_heading(stack, style)
        if stack.get("proven") is False:
            yield style(f"  - {unproven(stack['name'])}", fg="yellow")
        for note in stack.get("notes", ()):
            yield f"  - {note}"
        yield from project_lines(stack, in_full=True)
        if stack.get("least_driver") and plan["gpus"]:
            yield f"  - It needs driver {stack['least_driver']} or later."
        for other in stack.get("fallbacks", ()):
            source = SOURCES[str(other["source"])]
            yield f"  - If that source fails, from {source}: {versions_text(other['versions'])}."
            for fault in other.get("known_faults", ()):
                if fault not in stack["known_faults"]:
                    yield f"    {_fault_line(fault)}"


def stack_heading(stack: Stack, style: Style = _unstyled) -> list[str]:
    """Return a stack's name, versions and known faults."""
    faults = [style(f"  {_fault_line(fault)}", fg="yellow") for fault in stack.get("known_faults", ())]
    name = f"{style(stack['name'], bold=True)}  {stack['path']}"
    return ["", name, f"  {versions_text(stack['versions'])}", *faults]


def _fault_line(fault: StackFault) -> str:
    return printable(f"Known fault {fault['id']}: {fault['summary']} See {fault['source']}")


def unproven(name: str) -> str:
    return f"{name} is unproven: a check failed, did not end or found no free GPU. To try again: dlstack verify {name}"


def layer_title(layer: Layer) -> str:
    if layer["name"] == "upgrade":
        return "An upgrade of the host's packages"
    source = layer["source"]
    origin = f" from {_ORIGINS.get(source, source)}" if source else ""
    return f"{layer['name']} {layer['version']}".rstrip() + origin


def versions_text(versions: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {version}" for name, version in versions.items())


def _gpus(plan: Plan) -> str:
    if plan["gpus"]:
        return listed(f"{gpu['name']} (compute capability {gpu['capability']})" for gpu in plan["gpus"])
    if plan["described"]:
        return "no GPU (declare one with --gpu)"
    return "GPU left alone" if plan["gpu_found"] else "no NVIDIA GPU found"
