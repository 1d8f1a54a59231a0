"""What a plan says on a host that has no apt. It gets stacks and swap, and keeps the driver that it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..model.errors import Refusal, listed
from ..model.facts import Facts
from ..model.layer import Layer
from ..model.layer_kinds import TOOLKIT_LAYERS
from ..model.request import Request
from ..solver.driver import Driver
from ..solver.machine import Machine
from .refusal import explained_refusal

_ON_ANY_SYSTEM = ("swap",)


class NeedsApt(Refusal):
    """A system layer was asked for where it cannot be installed."""

    exit_code = 2  # as for all else that stands in a layer's way


def has_apt(machine: Machine) -> bool:
    """Tell whether the system is one that has apt. The preflight finds a Debian or Ubuntu that has lost it."""
    system = machine.system
    return bool(system.family) or (system.package_manager == "apt" and machine.state.apt)


def refuse_installs(layers: Sequence[Layer], machine: Machine) -> None:
    names = [layer["name"] for layer in layers if layer["action"] == "install" and layer["name"] not in _ON_ANY_SYSTEM]
    if names and not has_apt(machine):
        raise _needs_apt(names, machine)


def refusal(request: Request, facts: Facts | None, machine: Machine) -> Refusal:
    """Explain why nothing fits, with no advice that would take a system layer."""
    names = [spec.name for spec in request.system if spec.name in TOOLKIT_LAYERS]
    driver = request.layer("driver")
    if driver and machine.gpus and not (machine.driver and driver.allows(machine.driver)):
        names.append("driver")
    if names:
        return _needs_apt(names, machine)
    system = tuple(spec for spec in request.system if spec.name != "driver" or not spec.versions)
    found = explained_refusal(replace(request, system=system), facts)
    if found.rules != ["driver-missing"] or machine.driver_remedy:
        return found
    message = (
        f"This host has an NVIDIA GPU ({listed(gpu.name for gpu in machine.gpus)}) but no working driver: "
        f"{machine.driver_fault}. dlstack installs one only on Debian and Ubuntu, so {_install_a_driver(machine)}."
    )
    return Refusal(message, found.rules, found.suggestions)


def assumed_driver(driver: Driver, machine: Machine) -> Iterator[str]:
    """Yield a note for a described host whose driver was not given."""
    if driver.action == "install" and not has_apt(machine):
        yield (
            f"dlstack does not install the driver on {machine.system.name}. The plan is for {driver.version}: "
            "if the host has another, give it with --driver."
        )


def _needs_apt(names: Sequence[str], machine: Machine) -> NeedsApt:
    if "driver" in names and machine.driver_remedy:
        advice = "`dlstack doctor` says why the driver that is installed does not work"
    elif "driver" in names:
        advice = f"{_install_a_driver(machine)}, and dlstack builds stacks on it"
    elif set(names) & set(TOOLKIT_LAYERS):
        advice = "ask for CUDA and its libraries as SPECs (cuda, nvcc, cudnn), which go into a stack and need no root"
    elif "container-toolkit" in names:
        advice = f"install nvidia-container-toolkit from NVIDIA's repository with {machine.system.package_manager}"
    else:
        advice = "ask for the stacks alone"
    fact = f"{machine.system.name} has no apt"
    return NeedsApt(f"System layers other than swap are for Debian and Ubuntu, and {fact}: {advice}.", ["needs-apt"])


def _install_a_driver(machine: Machine) -> str:
    manager = machine.system.package_manager
    return f"install NVIDIA's driver with {'its own package manager' if manager == 'apt' else manager}"
