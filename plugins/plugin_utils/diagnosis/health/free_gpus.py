"""Decides on which GPUs the health check may compute, and with which torch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...model.errors import BadInput, did_you_mean, listed
from ...model.gpu_facts import GpuState
from ...model.gpus import Gpu
from ...model.versions import at_least, numbers
from ...solver.usable_gpus import Card, access_of, select
from ..host.report import HostReport

LEAST_TORCH = "1.10"
# A container sees no other container's processes, so memory and utilization tell too. In MiB, and per cent.
_MEMORY_OF_A_JOB, _MEMORY_OF_A_CONTEXT, _UTILIZATION_OF_A_JOB = 1024, 64, 20


def why_busy(gpu: GpuState) -> str | None:
    memory, utilization = gpu["memory_used"] or 0, gpu["utilization"] or 0
    if gpu["jobs"]:
        return f"it is busy with process {listed(gpu['jobs'][:3])}"
    # With no memory in use, the utilization is that of the driver waking the GPU for nvidia-smi.
    if utilization >= _UTILIZATION_OF_A_JOB and memory >= _MEMORY_OF_A_CONTEXT:
        return f"it is busy, at {utilization}% utilization"
    if memory >= _MEMORY_OF_A_JOB and not gpu["display"]:
        return f"it is busy, with {memory} MiB in use"
    return None


def why_left_alone(gpu: GpuState, report: HostReport) -> str | None:
    # What CUDA offers does not depend on the model.
    cards = [Card(Gpu(each["name"], each["capability"], "", "", ()), each) for each in report.working_gpus]
    selection = select(cards, access_of(report.facts), ())
    # A display card is left out of plans, but is offered, and is checked like any other.
    hidden = [
        reason for card, reason in selection.left_out if card.uuid == gpu["uuid"] and card not in selection.offered
    ]
    if hidden:
        return hidden[0]
    if gpu["memory_used"] is None and instances_of(gpu, report):
        return "this user cannot see whether its MIG instances are busy"
    return why_busy(gpu)


def instances_of(gpu: GpuState, report: HostReport) -> list[str]:
    """Return the UUIDs of a GPU's MIG instances."""
    return [uuid for each in report.working_gpus if each.get("uuid") == gpu["uuid"] for uuid in each.get("mig", ())]


def choose_stack(stacks: Sequence[Mapping[str, Any]], name: str, for_gpus: bool) -> str:
    """Return the path of the stack to burn with. `stacks` has the user's own first."""

    def why_not(stack: Mapping[str, Any]) -> str | None:
        versions = stack["versions"]
        if "torch" not in versions:
            return "has no torch"
        if not at_least(versions["torch"], LEAST_TORCH):
            return f"has torch {versions['torch']}, and the burn needs {LEAST_TORCH} or later"
        return "has torch only for the CPU" if for_gpus and "cuda" not in versions else None

    names = [stack["name"] for stack in stacks]
    if name and name not in names:
        raise BadInput(f"There is no stack {name!r}.{did_you_mean(name, names) or f' The stacks: {listed(names)}.'}")
    candidates = [stacks[names.index(name)]] if name else stacks
    if fit := [stack for stack in candidates if not why_not(stack)]:
        best = max(fit, key=lambda stack: (stack["proven"] is not False, numbers(stack["versions"]["torch"])))
        return str(best["path"])
    reasons = "".join(f" The stack {stack['name']} {why_not(stack)}." for stack in candidates) or " There is none."
    raise BadInput(
        f"The burn needs a stack with torch.{reasons} Install one with `dlstack run torch`, or name a Python that "
        "has torch with --python."
    )
