"""Rules for the module's build: for the kernel that runs, and for the one that boots next."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...model.versions import numbers
from .report import HostReport, Observation


def next_kernel(patient: HostReport) -> str | None:
    """GRUB boots the newest unless it is told otherwise."""
    bootable = [release for release, kernel in patient.driver["kernels"].items() if kernel["bootable"]]
    newest: str | None = max(bootable, key=_age, default=None)
    return None if newest == patient.facts["kernel"] else newest


def _age(release: str) -> tuple[list[int], list[int]]:
    # The digits of a flavour such as amd64 say nothing of age.
    return list(numbers(release)), [int(part) for part in re.findall(r"(?<![a-z\d])\d+", release)]


def installed_module(patient: HostReport) -> tuple[str | None, str | None]:
    """The version and kind of the module that is loaded, or else would be."""
    on_disk = patient.driver["kernels"].get(patient.facts["kernel"], {}).get("module") or {}
    sources = [patient.facts["module"], on_disk, *patient.driver["dkms"][::-1]]
    found = next((source for source in sources if source.get("version")), {})
    return found.get("version"), found.get("kind")


def running_kernel(patient: HostReport) -> Iterator[Observation]:
    facts, kernels = patient.facts, patient.driver["kernels"]
    release, following = facts["kernel"], next_kernel(patient)
    # A container runs its host's kernel: only the kernels in its image are its own concern.
    foreign = facts["container"] and (following or not patient.driver["dkms"])
    if patient.loaded or foreign or kernels.get(release, {}).get("module"):
        return
    if following and kernels[following]["module"]:
        if patient.has_gpu:
            evidence = f"Linux {release} runs, with no NVIDIA module. Linux {following} has one, and boots next."
            yield Observation("reboot-required", evidence)
    elif patient.driver["dkms"]:
        yield _unbuilt(patient, release, "driver-not-loaded", "which runs")
    elif patient.has_gpu:
        yield Observation("driver-not-loaded", f"There is an NVIDIA GPU, and no NVIDIA module for Linux {release}.")


def following_kernel(patient: HostReport) -> Iterator[Observation]:
    release = next_kernel(patient)
    if not release or patient.driver["kernels"][release]["module"]:
        return
    if patient.driver["dkms"]:
        yield _unbuilt(patient, release, "next-kernel-lacks-module", "which boots next")
    elif patient.facts["module"]["version"] and not patient.facts["container"]:
        evidence = f"Linux {release} boots next and has no NVIDIA module, and the driver is not registered with DKMS."
        # Ubuntu ships a module for each kernel.
        packages, running = patient.machine.state.packages, patient.facts["kernel"]
        prebuilt = [name for name in packages if name.startswith("linux-modules-nvidia-") and name.endswith(running)]
        clues = {"prebuilt_module": prebuilt[0].removesuffix(running) + release} if prebuilt else {}
        yield Observation("next-kernel-lacks-module", evidence, clues)


def _unbuilt(patient: HostReport, release: str, cause: str, role: str) -> Observation:
    source = max(patient.driver["dkms"], key=lambda each: numbers(each["version"]))
    clues = {"kernel": release, "dkms_module": source["name"], "dkms_version": source["version"]}
    state = f"DKMS has not built {source['name']} {source['version']} for Linux {release}, {role}"
    if not patient.driver["kernels"].get(release, {}).get("headers"):
        return Observation("kernel-headers-missing", f"{state}: there is no /lib/modules/{release}/build.", clues)
    if source["failed_on"] == release:
        return Observation("module-build-failed", f"{state}. Its make.log says:\n{source['error']}", clues)
    return Observation(cause, f"{state}.", clues)


RULES = (running_kernel, following_kernel)
