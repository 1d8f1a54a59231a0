"""Finds, before anything changes, all that would stop the system layers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..model.errors import BadInput, LicenceNeeded, listed
from ..model.request import Request
from ..solver.machine import Machine
from .install_spec import TITLES
from .uploads import faults

# A GPU stack, with the downloads that it is made from.
_STACK_DISK = {True: 8192, False: 2048}
_NO_SWAP_FILES = ("tmpfs", "ramfs", "zfs", "nfs", "overlayfs", "fuseblk", "msdos", "cifs", "smb2")


@dataclass(frozen=True)
class Preflight:
    request: Request
    machine: Machine
    plan: Mapping[str, Any]

    @property
    def work(self) -> dict[str, Mapping[str, Any]]:
        return {layer["name"]: layer for layer in self.plan["layers"] if layer["action"] == "install"}

    @property
    def disk(self) -> list[tuple[str, int]]:
        needs = [row for layer in self.work.values() for row in layer["disk"].items()]
        new = (stack for stack in self.plan["stacks"] if stack["name"] not in self.machine.installed)
        frameworks = (stack for stack in new if {"torch", "mxnet", "chainer"} & set(stack["versions"]))
        return needs + [(self.machine.home, _STACK_DISK["cuda" in stack["versions"]]) for stack in frameworks]

    def questions(self) -> dict[str, Any]:
        """For survey.py."""
        state, driver = self.machine.state, self.work.get("driver")
        headers = f"linux-headers-{state.kernel}"
        return {
            "disk": [path for path, _ in self.disk],
            "jobs": bool(state.loaded and (driver or "upgrade" in self.work)),
            "swap": self.work["swap"]["spec"]["path"] if "swap" in self.work else None,
            "signing": bool(driver and state.secure_boot and not state.container),
            "headers": headers if driver and headers in driver["spec"].get("apt", {}).get("packages", ()) else None,
        }


Answers = Mapping[str, Any]


def wrong_profile(request: Request, machine: Machine) -> str | None:
    profile, system = request.profile, machine.system
    if not profile.only_on or profile.only_on == system.id:
        return None
    meant = request.catalog.distributions[profile.only_on].name
    return f"The profile {profile.name} is for {meant}, and this host runs {system.name}. Use --profile server."


def right_system(flight: Preflight, _answers: Answers) -> Iterator[str]:
    system = flight.machine.system
    yield from filter(None, [wrong_profile(flight.request, flight.machine)])
    if set(flight.work) - {"swap"} and not flight.machine.state.apt:
        yield f"System layers are for Debian and Ubuntu, and {system.name} has no apt."


def enough_disk(flight: Preflight, answers: Answers) -> Iterator[str]:
    for mount, free in {row["mount"]: row["free"] for row in answers["disk"].values()}.items():
        needed = sum(size for path, size in flight.disk if answers["disk"][path]["mount"] == mount)
        if needed > free:
            yield f"{mount} has {free / 1024:.1f} GiB free, and this needs about {needed / 1024:.1f} GiB there."


def enough_memory(flight: Preflight, _answers: Answers) -> Iterator[str]:
    state = flight.machine.state
    swaps = {path: swap["size"] for path, swap in state.swaps.items() if swap["active"]}
    swaps |= {layer["spec"]["path"]: layer["spec"]["size"] for name, layer in flight.work.items() if name == "swap"}
    for name, layer in flight.work.items():
        if state.memory and state.memory + sum(swaps.values()) < layer["memory"]:
            yield f"{name} needs {layer['memory']} MiB of memory, and there are {state.memory}. Add --system swap."


def kernel_headers(flight: Preflight, answers: Answers) -> Iterator[str]:
    if answers.get("headers") is False:
        yield (
            f"The driver is built with the running kernel's headers, and apt no longer has linux-headers-"
            f"{flight.machine.state.kernel}. Add --system-upgrade --reboot to move to a kernel that has them."
        )


def secure_boot(_flight: Preflight, answers: Answers) -> Iterator[str]:
    key = answers.get("signing")
    if key and not key["enrolled"] and answers["root"]:
        path = key["certificate"] or "/var/lib/dkms/mok.pub"
        make = (
            "sudo mkdir -p /var/lib/dkms && sudo openssl req -new -x509 -nodes -days 36500 -subj /CN=DKMS "
            f"-keyout /var/lib/dkms/mok.key -outform DER -out {path}",
            "printf 'mok_signing_key=/var/lib/dkms/mok.key\\nmok_certificate=%s\\n' "
            f"{path} | sudo tee -a /etc/dkms/framework.conf",
        )
        steps = [
            "sudo apt install dkms mokutil",
            *(() if key["certificate"] else make),
            f"sudo mokutil --import {path}",
        ]
        yield (
            "Secure Boot is on, and the firmware trusts no key that could sign the driver. Turn it off (for a stopped "
            "GCE VM: gcloud compute instances update NAME --no-shielded-secure-boot). Or enrol a key as "
            "follows, reboot, and confirm it at the console:" + "".join(f"\n      {step}" for step in steps)
        )


def idle_gpus(_flight: Preflight, answers: Answers) -> Iterator[str]:
    if answers.get("jobs"):
        yield f"The driver cannot change under a running GPU job: {listed(answers['jobs'])}. Try again once it ends."


def swap_place(flight: Preflight, answers: Answers) -> Iterator[str]:
    if found := answers.get("swap"):
        path = flight.work["swap"]["spec"]["path"]
        if found["file"] == "other" and answers["root"]:
            yield f"{path} is there and is not a swap file, so it stays as it is. Set swap_path to another place."
        if found["file_system"] in _NO_SWAP_FILES:
            yield f"{path} would lie on {found['file_system']}, which cannot hold swap. Set swap_path to another place."


def your_files(flight: Preflight, _answers: Answers) -> Iterator[str]:
    for name in TITLES:
        yield from faults(flight.work[name]["spec"]) if name in flight.work else ()


Rule = Callable[[Preflight, Answers], Iterator[str]]
RULES: tuple[Rule, ...] = (
    right_system,
    enough_disk,
    enough_memory,
    kernel_headers,
    secure_boot,
    idle_gpus,
    swap_place,
    your_files,
)


def clear(flight: Preflight, answers: Answers, no_root: str | None, licence_accepted: bool) -> None:
    """Raises with every problem at once."""
    found: Sequence[str] = [
        *([f"System layers need root, and sudo failed: {no_root} If it wants a password, add -K."] if no_root else []),
        *(problem for rule in RULES for problem in rule(flight, answers)),
        *(problem for layer in flight.work.values() for problem in layer["problems"]),
    ]
    licence = None
    if (
        installers := [layer["licence"] for layer in flight.work.values() if layer["licence"]]
    ) and not licence_accepted:
        licence = LicenceNeeded(
            f"{listed(installers)} {'require' if installers[1:] else 'requires'} you to accept NVIDIA's licence, "
            "https://docs.nvidia.com/cuda/eula/."
        )
    if found:
        lines = dict.fromkeys(f"  - {problem}" for problem in (*found, *filter(None, [licence])))
        raise BadInput("\n".join(["Nothing was changed, because:", *lines]))
    if licence:
        raise licence
