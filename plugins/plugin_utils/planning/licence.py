"""NVIDIA's installers run only once the user has accepted their licence."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from ..model.errors import LicenceNeeded, listed
from ..model.layer import Layer
from ..model.plan import Plan
from ..model.stack import Stack, StackRecord

_LICENCE = "https://docs.nvidia.com/cuda/eula/"


def licences_needed(plan: Plan, installed: Mapping[str, StackRecord | None]) -> list[str]:
    """Name each installer that the plan would run."""
    return [*layer_installers(plan["layers"]), *stack_installers(plan["stacks"], installed)]


def layer_installers(layers: Iterable[Layer]) -> list[str]:
    return [layer["licence"] for layer in layers if layer["action"] == "install" and layer["licence"]]


def stack_installers(stacks: Iterable[Stack], installed: Mapping[str, StackRecord | None]) -> list[str]:
    """Leave out a stack that was built with the same installer: its licence was accepted then."""
    names = []
    for stack in stacks:
        record, recipe = installed.get(stack["name"]), stack["recipe"]
        accepted = record["recipe"]["runfiles"] if record else []
        if recipe["runfiles"] and recipe["runfiles"] != accepted:
            names.append(f"The installer of CUDA {recipe['cuda']} for {stack['name']}")
    return names


def licence_needed(installers: Sequence[str]) -> LicenceNeeded:
    first, *others = installers
    names = listed([first, *(name[0].lower() + name[1:] for name in others)])
    return LicenceNeeded(f"{names} {'require' if others else 'requires'} you to accept NVIDIA's licence, {_LICENCE}.")


def require_licence(installers: Sequence[str], accepted: bool) -> None:
    if installers and not accepted:
        raise licence_needed(installers)
