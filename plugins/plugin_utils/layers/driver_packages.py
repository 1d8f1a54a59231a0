"""Names the packages of a driver, and of what DKMS needs to build it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ...module_utils.facts.kernel_builds import compiler_packages
from ..catalog.drivers import cloud_kernel, fabric_name_among
from ..model.drivers import DriverPackages
from ..model.platform import PLATFORM
from ..model.versions import numbers
from ..solver.kernels import kernels_to_build_for
from ..solver.machine import Machine
from ..solver.offers import has_nvlink5
from .layer import LayerContext, nvidia_source

# Only packages that have the driver's very version are held by the pin, so these can be broad.
FAMILY = ("*nvidia*", "libnv*", "libcuda*", "cuda-drivers*", "libxnvctrl*")


def named(names: Sequence[str], context: LayerContext) -> list[str]:
    branch = str(numbers(context.driver.version or "0")[0])
    return [name.replace("{branch}", branch) for name in names]


def build_tools(context: LayerContext) -> dict[str, Any]:
    """Return what DKMS needs. The headers' meta-package lets it build for each new kernel too."""
    machine = context.machine
    state = machine.state
    packages = ["dkms", "gcc", "make", "libc6-dev"]
    optional: list[str] = []
    has_headers = state.kernel in state.kernels and state.kernels[state.kernel]["headers"]
    if state.kernel in state.kernels:
        needed_now = machine.gpu_found and not has_headers and not context.request.system_upgrade
        (packages if needed_now else optional).append(f"linux-headers-{state.kernel}")
    # A kernel that the user built has headers, but no package that follows it.
    (optional if has_headers else packages).extend(header_packages(machine))
    return {"packages": packages, "optional": [*optional, *_compilers(machine)]}


def _compilers(machine: Machine) -> list[str]:
    """Return the compilers that are known by now. The apt module adds those of headers that are yet to come."""
    builds = machine.state.kernel_builds
    compilers = [builds[release]["compiler"] for release in kernels_to_build_for(machine) if release in builds]
    if machine.described and (cloud := cloud_kernel(machine.system.id)):
        compilers.append(cloud.compiler)
    names = {name for compiler in compilers for name in compiler_packages(compiler)}
    return sorted(names - {f"gcc-{machine.system.gcc}"})  # which comes with gcc


def header_packages(machine: Machine) -> list[str]:
    state = machine.state
    images = (re.fullmatch(r"linux-image-((?!\d|extra|unsigned).+(?<!-dbg))", name) for name in state.packages)
    if metas := [f"linux-headers-{image[1]}" for image in images if image]:
        return metas
    flavour = re.fullmatch(r"[\d.]+(?:\+[\w.+]+|-\d+)-(\D.*)", state.kernel) if state.kernel in state.kernels else None
    if flavour:
        return ["proxmox-default-headers" if flavour[1] == "pve" else f"linux-headers-{flavour[1]}"]
    return ["linux-headers-generic" if machine.system.family == "ubuntu" else f"linux-headers-{PLATFORM.debian}"]


def driver_packages(context: LayerContext, known: DriverPackages, desktop: bool) -> dict[str, Any]:
    """Return the apt module's arguments for the driver and its build tools."""
    request, system, state = context.request, context.machine.system, context.machine.state
    assert context.driver.version and context.driver.module
    branch = str(numbers(context.driver.version)[0])

    wanted = request.layer("driver")
    exact = [c.version for c in (wanted.versions if wanted else ()) if c.operator == "==" and numbers(c.version)[1:]]
    together = named([*getattr(known, context.driver.module), *known.libraries], context)
    if desktop:
        together += named(known.desktop, context)
    tools = build_tools(context)
    packages, optional = [*tools["packages"], *named(known.tools, context)], tools["optional"]
    nvlink5 = has_nvlink5(context.machine) and known.nvlink5
    if (state.nvswitch or nvlink5) and known.fabric:
        together += named([fabric_name_among(known.fabric, int(branch))], context)
    if nvlink5:
        packages += known.nvlink5
        # Ubuntu's cloud kernels keep ib_umad apart.
        headers = [name for name in (*packages, *optional) if name.startswith("linux-headers-")]
        optional = [*optional, *(name.replace("headers", "modules-extra", 1) for name in headers)]
    from_nvidia = known.origin == "nvidia"
    return {
        "sources": [nvidia_source(request, system)] if from_nvidia else [],
        # NVIDIA's packages for Debian need some of contrib's.
        "components": [name for name in system.components if not from_nvidia or system.family == "debian"],
        "packages": packages,
        "optional": optional,
        "remove": [name for name in state.driver_packages if name not in together],
        "lockstep": {
            "packages": together,
            "optional": named(known.if_present, context),
            "series": exact[0].removesuffix(".*") if exact else branch,
            "family": FAMILY,
            "newest": request.upgrade or context.driver.must_move,
        },
    }
