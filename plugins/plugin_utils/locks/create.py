"""Resolves a plan into the content of a lock."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..inputs.lock_file import FORMAT
from ..model.catalog import FRAMEWORKS, Build, Catalog
from ..model.errors import DlstackError
from ..model.request import Request
from ..model.versions import numbers, series
from ..resolver.addresses import without_addresses
from ..resolver.lock import resolved
from ..resolver.tools import ControllerTools

# Nearly every wheel is built for this or older, so a lock made on a newer system still serves older ones.
PORTABLE_GLIBC = "2.28"
Stack = Mapping[str, Any]


def lock_content(
    request: Request, plan: Mapping[str, Any], earlier: Mapping[str, Stack], tools: ControllerTools
) -> tuple[dict[str, Any], list[str]]:
    """And its warnings. `earlier`: by stack, packages to keep where they still fit."""
    driver, stacks, warnings = plan["driver"], {}, []
    for planned in plan["stacks"]:
        stack, glibc = _portable(planned, earlier.get(planned["name"]), plan["glibc"], request.catalog, tools)
        warnings += stack["warnings"]
        stacks[stack["name"]] = {
            **{key: stack[key] for key in ("versions", "source")},
            "needs": {"glibc": glibc, "driver": stack["least_driver"], "gpu_code": _gpu_code(stack, request.catalog)},
            **{key: stack[key] for key in ("choice", "recipe")},
            "channel": "conda-forge",
            **without_addresses(stack["lock"], stack["recipe"]),
        }
    layers = [f"{name}=={version}" for name, version in plan["system"].items()]
    content = {
        "format": FORMAT,
        "made_for": plan["os"],
        "gpus": ["none"] if request.gpus == () else plan["gpus"],
        "driver": {key: driver[key] for key in ("branch", "module")},
        "system": [f"driver=={driver['branch']}"] * bool(request.layer("driver") and driver["branch"]) + layers,
        "system_source": dict(request.system_sources),
        "stacks": stacks,
    }
    return content, warnings


def _portable(
    planned: Stack, keep: Stack | None, host_glibc: str, catalog: Catalog, tools: ControllerTools
) -> tuple[Stack, str]:
    floors = [build.glibc for option in (planned, *planned["fallbacks"]) for build in _builds(option, catalog)]
    glibc = min(series(host_glibc), max([PORTABLE_GLIBC, *floors], key=numbers), key=numbers)
    try:
        return resolved(planned, keep, glibc, tools), glibc
    except DlstackError as error:
        if glibc == series(host_glibc) or error.exit_code != 3:
            raise
    return resolved(planned, keep, host_glibc, tools), host_glibc


def _builds(stack: Stack, catalog: Catalog) -> list[Build]:
    return [build for builds in catalog.builds.values() for build in builds if build.id in stack["choice"]["builds"]]


def _gpu_code(stack: Stack, catalog: Catalog) -> dict[str, Any]:
    cuda = catalog.cuda.get(stack["versions"].get("cuda"))
    if not cuda:
        return {}
    code = {build.component: build.archs for build in _builds(stack, catalog)}
    # The toolkit's own range also stands in for a wheel from a URL, whose code is not known.
    return code | ({"cuda": cuda.archs} if stack["recipe"]["nvcc"] or not set(code) & set(FRAMEWORKS) else {})
