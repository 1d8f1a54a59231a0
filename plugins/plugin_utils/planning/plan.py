"""Makes a host's plan from a request and the host's facts."""

from __future__ import annotations

from dataclasses import replace

from ..catalog.systems import kindred_systems
from ..layers.planner import narrowed, planned_layers, release_archive
from ..locks.compatibility import locked_stacks, with_locked_gpus
from ..model.errors import BadInput, DlstackError, Refusal
from ..model.facts import Facts
from ..model.layer_kinds import UPGRADE
from ..model.plan import Plan
from ..model.request import Request
from ..solver.clash import Unsolvable
from ..solver.driver import Driver
from ..solver.machine import Machine, machine_for
from ..solver.notebook import runtime_notes
from ..solver.search import solve
from . import without_apt
from .host import describe
from .projects import among_installed
from .refusal import explained_refusal
from .stacks import planned_stack


def make_plan(request: Request, facts: Facts | None) -> Plan:
    """Return the plan, or raise a refusal with advice. With no facts, the request's --os describes a bare host."""
    request = among_installed(with_locked_gpus(request, facts), facts["stacks"] if facts else {})
    if facts and _leaves_gpu_without_driver(request, facts):
        plan = _plan(_without_gpu(request), facts)
        plan["notes"].append("No stack is built or checked, as the GPU is left without a driver.")
        return plan
    try:
        return _plan(request, facts)
    except Refusal:
        if not _ignores_gpu(request):
            raise
        return _plan(_without_gpu(request), facts)


def _plan(request: Request, facts: Facts | None) -> Plan:
    notes = runtime_notes(request, facts, gpu_found=bool(facts) and machine_for(request, facts).gpu_found)
    try:
        solution = solve(narrowed(request, facts), facts)
    except Unsolvable:
        raise _why_nothing_fits(request, facts) from None
    machine, driver = solution.machine, solution.driver
    layers = planned_layers(request, solution)
    without_apt.refuse_installs(layers, machine)
    picks = [*solution.stacks, *filter(None, [solution.system])]
    locked, overridden = locked_stacks(request, machine, driver.version)
    forced = [*driver.forced, *(clash for pick in picks for clash in pick.forced), *overridden]
    present = [layer for layer in layers if layer["action"] != "remove"]
    removed = [layer["name"] for layer in layers if layer["action"] == "remove"]
    plan: Plan = {
        **describe(machine),
        "driver": (Driver("none") if "driver" in removed and not machine.state.driver_is_adopted else driver).as_json(),
        "system": {layer["name"]: layer["version"] for layer in present if layer["name"] not in ("driver", UPGRADE)},
        "layers": layers,
        "stacks": [*(planned_stack(pick, request, facts) for pick in solution.stacks), *locked],
        "notes": [
            *(note for stack in request.stacks for note in stack.notes),
            *notes,
            *_published_projects(request),
            *machine.notes,
            *without_apt.assumed_driver(driver, machine),
            *driver.notes,
            *(note for layer in layers for note in layer["notes"]),
        ],
        "forced": [{"rule": clash.rule, "reason": clash.reason} for clash in forced],
        "archive": release_archive(request, machine.system) if layers else None,
        "problems": list(filter(None, [_wrong_profile(request, machine)])),
    }
    if (wanted := request.layer("driver")) and wanted.versions and not machine.gpus:
        plan["notes"].append(f"{wanted} is not installed, as this host has no GPU. To install it anyway, declare one.")
    return plan


def _published_projects(request: Request) -> list[str]:
    folders = [stack.place["folder"] for stack in request.stacks if request.shared and stack.place]
    return [f"The files of {folder} are copied to where every user can read them." for folder in dict.fromkeys(folders)]


def _why_nothing_fits(request: Request, facts: Facts | None) -> DlstackError:
    machine = machine_for(request, facts)
    # An old profile's toolkit clashes with any newer system, but the cause is the profile.
    if wrong := _wrong_profile(request, machine):
        return BadInput(wrong)
    # Advice to change the system names one that the user could upgrade to.
    catalog = replace(request.catalog, distributions=kindred_systems(machine.system, request.catalog))
    request = replace(request, catalog=catalog)
    if without_apt.has_apt(machine):
        return explained_refusal(request, facts)
    return without_apt.refusal(request, facts, machine)


def _leaves_gpu_without_driver(request: Request, facts: Facts) -> bool:
    """Whether stacks are asked for on a host whose driver is to be absent. One that is not ours stays."""
    if "driver" not in request.absent or request.gpus == () or not (request.stacks or request.lock):
        return False
    machine = machine_for(request, facts)
    return machine.gpu_found and (machine.state.driver_is_ours or not machine.driver)


def _ignores_gpu(request: Request) -> bool:
    """Swap, the container toolkit and removals are possible whatever is wrong with the GPU or its driver."""
    has_stacks = request.stacks or (request.lock and request.lock.stacks)
    names = {spec.name for spec in request.system}
    return not has_stacks and names <= {"swap", "container-toolkit"} and bool(names or request.absent)


def _without_gpu(request: Request) -> Request:
    return replace(request, stacks=(), lock=None, gpus=())


def _wrong_profile(request: Request, machine: Machine) -> str | None:
    profile, system = request.profile, machine.system
    if not profile.only_on or profile.only_on == system.id:
        return None
    meant = request.catalog.distributions[profile.only_on].name
    return f"The profile {profile.name} is for {meant}, and this host runs {system.name}. Use --profile server."
