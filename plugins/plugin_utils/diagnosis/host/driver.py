"""Rules for the GPU, the kernel module and the driver's libraries."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...model.catalog import DriverBranch
from ...model.errors import listed
from ...model.versions import numbers
from ...solver import driver as solver
from ..clues import Clues, Shell
from ..knowledge import knowledge
from .kernels import installed_module, next_kernel
from .report import HostReport, Observation


def no_gpu(patient: HostReport) -> Iterator[Observation]:
    """A fault only where something expects a GPU: a machine without one can be in perfect order."""
    facts = patient.facts
    if patient.has_gpu or patient.setting.gpus:
        return
    modules = (facts["python"] or {}).get("modules", {})
    needy = [name for name, module in modules.items() if not module["ok"] and "libcuda.so" in module["output"]]
    evidence = ["No NVIDIA display device is on the PCI bus."]
    evidence += [f"{name} cannot be imported without a driver (libcuda.so.1)." for name in needy]
    evidence += [f"nvidia-smi says: {facts['smi']['error']}"] if facts["smi"] else []
    clues = {"framework": needy[0]} if needy else {}
    yield Observation("no-gpu", "\n".join(evidence), clues, warning=not (needy or facts["smi"] or facts["colab"]))


def held_by_another(patient: HostReport) -> Iterator[Observation]:
    devices = patient.facts["pci"]
    for device in devices:
        evidence = f"The GPU at {device['address']} is bound to {device['driver']}."
        if device["driver"].lower().startswith(("nouveau", "nova")):
            # dlstack's driver layer needs apt and a GPU that it knows, and leaves a driver that works alone.
            tool = "update-initramfs -u" if patient.facts["apt"] else "dracut --force"
            by_hand = patient.running or not patient.facts["apt"] or not patient.machine.gpus
            clues = {"rebuild_initramfs": Shell(f"sudo {tool}")} if by_hand else {}
            yield Observation("nouveau-loaded", evidence, clues, warning=bool(patient.running))
        elif all(other["driver"] in ("vfio-pci", "pci-stub") for other in devices):
            yield Observation("gpu-passed-through", evidence)


def branch_fits_gpu(patient: HostReport) -> Iterator[Observation]:
    version, kind = installed_module(patient)
    seen = {gpu["id"] for gpu in patient.running}
    for device in patient.facts["pci"]:
        gpu = patient.gpu_at(device)
        if not version or not gpu or device["id"] in seen or device["driver"] == "vfio-pci":
            continue
        branch = DriverBranch(str(numbers(version)[0]), version, "ended", (kind,) if kind else gpu.modules)
        machine = replace(patient.machine, gpus=(gpu,))
        rules = {
            "driver-too-old": solver.driver_too_old,
            "driver-dropped-gpu": solver.driver_too_new,
            "open-module-unsupported" if kind == "open" else "open-module-required": solver.module_kind,
        }
        clashes = [(cause, reason) for cause, rule in rules.items() for reason in rule(branch, machine)]
        for cause, reason in clashes[:1]:
            wrong_kind = f"The {kind} module {version} is installed, and the {gpu.name} takes the {gpu.modules[0]} one."
            yield Observation(cause, wrong_kind if "module" in cause else reason, warning=bool(patient.running))


def libraries_match_module(patient: HostReport) -> Iterator[Observation]:
    loaded = patient.facts["module"]["version"]
    on_disk = (_running_module(patient) or {}).get("version")
    for name, library in patient.driver["libraries"].items():
        version = library["version"]
        # A compatibility package's libcuda is meant to be ahead of the module.
        if loaded and version and version != loaded and "/compat/" not in library["path"]:
            evidence = f"The loaded module is {loaded}, and {name} is {version} ({library['path']})."
            if on_disk and on_disk != version:
                evidence += f"\nThe module on disk is {on_disk}, so a reboot will not end it."
                yield Observation("driver-library-mismatch", evidence, {"two_drivers": Shell()})
            else:
                yield Observation("driver-library-mismatch", evidence)


def reachable(patient: HostReport) -> Iterator[Observation]:
    """The module may run, and programs still have no way to it."""
    facts, nodes = patient.facts, patient.driver["device_nodes"]
    has_library = "libcuda.so.1" in patient.driver["libraries"] or facts["library_path"]["driver"]
    if facts["container"]:
        if facts["pci"] and not patient.running and not (nodes and has_library):
            lacking = "libcuda.so.1" if nodes else "/dev/nvidiactl"
            yield Observation("container-lacks-gpu", f"This container sees a GPU on the PCI bus, but has no {lacking}.")
    elif facts["module"]["version"] and not has_library:
        evidence = f"Module {patient.loaded} is loaded, and there is no libcuda.so.1."
        yield Observation("driver-library-missing", evidence, _libcuda_package(patient))
    for node, usable in nodes.items():
        if not usable:
            yield Observation("gpu-permission-denied", f"This user may not read and write {node}.")


def _libcuda_package(patient: HostReport) -> Clues:
    for name in patient.machine.state.packages:
        if ubuntus := re.fullmatch(r"nvidia-kernel-common-(\d+(?:-server)?)", name):
            return {"libcuda_package": ("--reinstall", f"libnvidia-compute-{ubuntus[1]}")}
        if debians := re.fullmatch(r"nvidia-(tesla(?:-\d+)?-)?(?:open-)?kernel-(?:open-)?dkms", name):
            return {"libcuda_package": ("--reinstall", f"libnvidia-{debians[1]}cuda1" if debians[1] else "libcuda1")}
    return {}


def visible(patient: HostReport) -> Iterator[Observation]:
    """CUDA stops at the first entry that names no GPU."""
    setting = patient.facts["visible_devices"]
    if setting is None or not patient.wants_gpu:
        return
    first, count = setting.partition(",")[0].strip(), len(patient.running or patient.facts["pci"])
    if not (first.startswith(("GPU-", "MIG-")) or (first.isdecimal() and (not count or int(first) < count))):
        yield Observation("gpu-hidden", f"CUDA_VISIBLE_DEVICES is {setting!r}.")


def module_loads(patient: HostReport) -> Iterator[Observation]:
    """Why an idle module is not loaded. The rules in `kernels` say why there is none."""
    module, driver = _running_module(patient), patient.driver
    if not patient.facts["pci"] or patient.loaded or patient.facts["container"] or not module:
        return
    state = f"{module['path']} is not loaded"
    unsigned = module["version"] and not module["signer"]
    if driver["secure_boot"] and (unsigned or driver["untrusted_keys"]):
        clues: Clues = {"signing_key": driver["untrusted_keys"][0]} if driver["untrusted_keys"] else {}
        why = "it is not signed" if unsigned else f"the key {clues['signing_key']} is not enrolled"
        yield Observation("secure-boot", f"Secure Boot is on. {state}, and {why}.", clues)
    elif files := driver["blacklisted_in"]:
        lift = f"sudo sed -i.bak -E 's/^\\s*(alias|install)\\s+nvidia/# &/' {shlex.join(files)}"
        yield Observation("driver-not-loaded", f"{state}: {listed(files)} forbids it.", {"lift_ban": Shell(lift)})
    else:
        yield Observation("driver-not-loaded", f"{state}.", {"built_module": "nvidia"})


def fabric_manager(patient: HostReport) -> Iterator[Observation]:
    fabric, loaded = patient.driver["fabric"], patient.loaded
    if not fabric["switches"] or not loaded or patient.facts["container"]:
        return
    if fabric["version"] and fabric["version"] != loaded:
        evidence = f"Fabric Manager is {fabric['version']}, and the driver is {loaded}."
        yield Observation("fabric-manager-mismatch", evidence, {"driver": loaded}, warning=fabric["running"])
    elif not fabric["running"]:
        state = "does not run" if fabric["installed"] else "is not installed"
        clues = {"installed_service": "nvidia-fabricmanager"} if fabric["installed"] else {"driver": loaded}
        evidence = f"There are {fabric['switches']} NVSwitches on the PCI bus, and Fabric Manager {state}."
        yield Observation("fabric-manager-missing", evidence, clues)


def reboot_owed(patient: HostReport) -> Iterator[Observation]:
    packages = patient.driver["reboot_for"]
    if packages is None or patient.facts["container"] or not patient.has_gpu:
        return
    evidence = "/run/reboot-required exists" + (f", for {listed(packages)}." if packages else ".")
    helps = any("nvidia" in name for name in packages) and not patient.running
    following = next_kernel(patient)
    # Never advise a reboot into a kernel that has no module.
    if helps or not following or patient.driver["kernels"][following]["module"]:
        yield Observation("reboot-required", evidence, warning=not helps)


def kernel_log(patient: HostReport) -> Iterator[Observation]:
    """The log reaches back to the boot: once the driver works, only a hardware fault in it still matters."""
    for heard in patient.heard(patient.driver["kernel_log"] or ""):
        if heard.cause == "gpu-hardware-fault" and not heard.check:
            yield replace(heard, warning=len(patient.running) >= len(patient.facts["pci"]))
        elif not patient.running and knowledge().causes[heard.cause].is_fault:
            yield heard


def nvidia_smi(patient: HostReport) -> Iterator[Observation]:
    error = (patient.facts["smi"] or {}).get("error")
    if error and (patient.has_gpu or "mismatch" in error):
        unknown = Observation("gpu-hardware-fault", f"nvidia-smi says: {error}", check="sudo dmesg | grep NVRM")
        yield from patient.heard(error, failed=True) or [unknown]


def _running_module(patient: HostReport) -> Mapping[str, Any] | None:
    module: Mapping[str, Any] | None = patient.driver["kernels"].get(patient.facts["kernel"], {}).get("module")
    return module


RULES = (
    no_gpu,
    held_by_another,
    branch_fits_gpu,
    libraries_match_module,
    reachable,
    visible,
    module_loads,
    fabric_manager,
    reboot_owed,
    kernel_log,
    nvidia_smi,
)
