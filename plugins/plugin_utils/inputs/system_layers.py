"""Which system layers a request has, from the profile, dlstack_system and the system roles' variables."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..model.catalog import Profile
from ..model.errors import BadInput, listed
from ..model.layer_kinds import LAYER_KINDS, LayerKind
from ..model.spec import Spec
from ..model.values import text
from .role_variables import RoleVariables
from .specs import parse_system_spec, parse_system_specs, swap_mebibytes, with_version

# The variables that say how to have a layer, after the role's name. They do not ask for it.
_SETTINGS = ("source", "module", "path", "cuda", "desktop", "module_parameters")


@dataclass
class AskedLayers:
    implied: dict[str, Spec]  # by the profile or a role's variable
    named: dict[str, Spec]  # by --system, or by using the layer's role alone
    absent: dict[str, str] = field(default_factory=dict)  # those to remove, each with the one version, or ""

    def get(self, name: str) -> Spec | None:
        return self.named.get(name) or self.implied.get(name)

    def put(self, spec: Spec) -> None:
        (self.named if spec.name in self.named else self.implied)[spec.name] = spec

    def drop(self, name: str) -> None:
        self.named.pop(name, None)
        self.implied.pop(name, None)


def kind_of_role(role: str | None) -> LayerKind | None:
    return next((kind for kind in LAYER_KINDS.values() if kind.role == role), None)


def asked_layers(
    typed: tuple[str, ...], profile: Profile | None, variables: RoleVariables, implies_driver: bool = False
) -> AskedLayers:
    """`typed` are the SPECs of dlstack_system. A flag such as --adopt `implies_driver`."""
    named = {spec.name: spec for spec in parse_system_specs(typed)}
    usual = parse_system_specs(profile.system if profile else ())
    if implies_driver:
        usual = (Spec("driver"), *usual)
    layers = AskedLayers({spec.name: spec for spec in usual if spec.name not in named}, dict(named))
    alone = kind_of_role(variables.scope.role)
    if alone:
        in_scope = layers_of_role(alone, variables)
        _narrow_to(in_scope, layers)
        layers.named.setdefault(alone.name, layers.implied.pop(alone.name, Spec(alone.name)))
    elif variables.scope.role:
        # A framework's role adds no layer for the variables of a role that may not be in the play.
        in_scope = [*layers.implied, *layers.named]
    else:
        in_scope = list(LAYER_KINDS)
    for kind in (kind for kind in LAYER_KINDS.values() if kind.name in in_scope):
        may_remove = variables.scope.role in (None, kind.role)
        _apply_variables(kind, layers, variables, named.get(kind.name), may_remove)
    return layers


def layer_settings(variables: RoleVariables) -> dict[str, Any]:
    names = (f"{kind.role}_{setting}" for kind in LAYER_KINDS.values() for setting in _SETTINGS)
    return {name: value for name in names if (value := variables.get(name)) is not None}


def layers_of_role(kind: LayerKind, variables: RoleVariables) -> list[str]:
    """Return the layers that concern a system role used alone: its own, and those that it installs beneath it."""
    if variables.get(f"{kind.role}_state") == "absent":
        return [kind.name]
    # A role's own choice of one of those, such as cudnn_cuda, outranks all else.
    return [kind.name, *(name for name in kind.rests_on if not variables.get(f"{kind.role}_{name}"))]


def _narrow_to(names: list[str], layers: AskedLayers) -> None:
    for name in LAYER_KINDS.keys() - names:
        layers.drop(name)


def _apply_variables(
    kind: LayerKind, layers: AskedLayers, variables: RoleVariables, rival: Spec | None, may_remove: bool
) -> None:
    """`rival` is what dlstack_system says of this layer."""
    state_variable = f"{kind.role}_state"
    state = variables.get(state_variable)
    if state not in (None, "present", "absent"):
        raise BadInput(f"{state_variable} must be present or absent, not {state!r}.")
    version_variable, version = _version(kind, variables)
    if state == "absent":
        if variables.settle(state_variable, "its removal", "dlstack_system", rival):
            layers.drop(kind.name)
            if may_remove:
                layers.absent[kind.name] = version if kind.in_toolkit else ""
    elif version:
        spec = _spec(kind, version)
        if not rival or not rival.versions or rival == spec:
            layers.put(spec)
        elif kind.name == "swap" and not variables.scope.role:
            # Hosts were set up under this order, and the other would resize their swap files.
            variables.warnings.append(f"{version_variable} is not used: dlstack_system asks for {rival}.")
        elif variables.settle(version_variable, spec, "dlstack_system", rival):
            layers.put(spec)
    elif state == "present" and not layers.get(kind.name):
        layers.put(Spec(kind.name))


def _version(kind: LayerKind, variables: RoleVariables) -> tuple[str, str]:
    """Return the variable that names the layer's version, and that version; or two empty texts."""
    given = {name: text(value, name) for name in kind.version_variables if (value := variables.get(name))}
    if len(set(given.values())) > 1:
        first, *others = given
        variables.warnings.append(f"{listed(others)} is not used, because {first} is set too.")
    return next(iter(given.items()), ("", ""))


def _spec(kind: LayerKind, version: str) -> Spec:
    if kind.name == "swap":
        swap_mebibytes(version)  # Its error names the size alone, as the user wrote it.
        return parse_system_spec(f"swap=={version}")
    (spec,) = parse_system_specs((with_version(kind.name, version),))
    return spec
