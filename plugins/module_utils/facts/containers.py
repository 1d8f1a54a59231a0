"""Reads which container engines a host has."""

from .files import exists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...plugin_utils.model.container_facts import ContainerFacts

_PROGRAMS = {"docker": "dockerd", "containerd": "containerd", "podman": "podman"}


def container_facts(root):
    # type: (str) -> ContainerFacts
    return {"engines": sorted(name for name, program in _PROGRAMS.items() if exists(root, "usr/bin/" + program))}
