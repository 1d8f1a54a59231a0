"""The module parameters that the driver is to have, and whether it has them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..inputs.module_parameters import VARIABLE, module_parameters
from ..solver.state import State
from .layer import LayerContext


def parameters_spec(context: LayerContext) -> dict[str, dict[str, str]]:
    """Return the spec's `parameters`, if there are any. A request that is silent keeps those of the last run."""
    given = context.request.settings.get(VARIABLE)
    parameters = _recorded(context.machine.state) if given is None else module_parameters(given)
    return {"parameters": parameters} if parameters else {}


def has_its_parameters(state: State, spec: Mapping[str, Any]) -> bool:
    return spec.get("parameters", {}) == _recorded(state) and not state.upkeep.get("awaits_reload")


def _recorded(state: State) -> dict[str, str]:
    layer = state.layer("driver")
    return dict(layer["spec"].get("parameters", {})) if layer else {}
