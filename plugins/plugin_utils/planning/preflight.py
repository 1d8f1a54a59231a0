"""Finds, before anything changes, all that would stop the system layers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..catalog.gpu_users import known_gpu_users
from ..layers.driver import BESIDE_A_LOADED_MODULE
from ..layers.uploads import faults
from ..model.errors import BadInput, listed
from ..model.facts import Facts, KnownGpuUsers, SurveyAnswers, SurveyQuestions
from ..model.layer import Layer
from ..model.layer_kinds import TOOLKIT_LAYERS, UPGRADE
from ..model.plan import Plan
from ..solver.state import State, state_from
from .licence import layer_installers, licence_needed, require_licence

# MiB for a stack, with the downloads that it is made from.
_GPU_STACK_DISK, _CPU_STACK_DISK = 8192, 2048
_NO_SWAP_FILES = ("tmpfs", "ramfs", "zfs", "nfs", "overlayfs", "fuseblk", "msdos", "cifs", "smb2")


@dataclass(frozen=True)
class Preflight:
    plan: Plan
    facts: Facts
    known_gpu_users: KnownGpuUsers = field(default_factory=known_gpu_users)
    may_wait: bool = False  # for GPU jobs to end

    @property
    def state(self) -> State:
        return state_from(self.facts)

    @property
    def work(self) -> dict[str, Layer]:
        return {layer["name"]: layer for layer in self.plan["layers"] if layer["action"] in ("install", "adopt")}

    @property
    def new_driver(self) -> Layer | None:
        """Return the driver's layer, unless it stays or is only adopted."""
        layer = self.work.get("driver")
        return layer if layer and layer["action"] == "install" else None

    @property
    def disk(self) -> list[tuple[str, int]]:
        """Each folder that will grow, and by how many MiB."""
        needs = [row for layer in self.work.values() for row in layer["disk"].items()]
        for stack in self.plan["stacks"]:
            if stack["role"] != "stack" and stack["name"] not in self.facts["stacks"]:
                needs.append((self.plan["home"], _GPU_STACK_DISK if "cuda" in stack["versions"] else _CPU_STACK_DISK))
        return needs

    def questions(self) -> SurveyQuestions:
        """Return what the survey is to find out on the host."""
        state, driver = self.state, self.new_driver
        headers = f"linux-headers-{state.kernel}"
        return {
            "disk": [path for path, _ in self.disk],
            "gpu_users": self.known_gpu_users if state.loaded and (driver or UPGRADE in self.work) else None,
            "swap": self.work["swap"]["spec"]["path"] if "swap" in self.work else None,
            "signing": bool(driver and "secure_boot" in driver["spec"]),
            "headers": headers if driver and headers in driver["spec"].get("apt", {}).get("packages", ()) else None,
            "nvlink5": bool(driver and state.nvlink5 is not False),
        }


def right_system(preflight: Preflight, _answers: SurveyAnswers) -> Iterator[str]:
    yield from preflight.plan["problems"]
    if set(preflight.work) - {"swap"} and not preflight.state.apt:
        yield f"System layers are for Debian and Ubuntu, and {preflight.plan['os']} has no apt."


def enough_disk(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    for mount, free in {row["mount"]: row["free"] for row in answers["disk"].values()}.items():
        needed = sum(size for path, size in preflight.disk if answers["disk"][path]["mount"] == mount)
        if needed > free:
            yield f"{mount} has {free / 1024:.1f} GiB free, and this needs about {needed / 1024:.1f} GiB there."


def enough_memory(preflight: Preflight, _answers: SurveyAnswers) -> Iterator[str]:
    state = preflight.state
    swaps = {path: swap["size"] for path, swap in state.swaps.items() if swap["active"]}
    swaps |= {layer["spec"]["path"]: layer["spec"]["size"] for name, layer in preflight.work.items() if name == "swap"}
    for name, layer in preflight.work.items():
        if state.memory and state.memory + sum(swaps.values()) < layer["memory"]:
            yield f"{name} needs {layer['memory']} MiB of memory, and there are {state.memory}. Add --system swap."


def kernel_headers(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    if answers.get("headers") is False:
        yield (
            f"The driver is built with the running kernel's headers, and apt no longer has linux-headers-"
            f"{preflight.state.kernel}. Add --system-upgrade --reboot to move to a kernel that has them."
        )


def secure_boot(_preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    key = answers.get("signing")
    if key and answers["root"] and not key["enrolled"] and not key["has_shim"]:
        yield (
            "Secure Boot is on, and the firmware trusts no key that could sign the driver. None can be enrolled, as "
            "this host does not boot through shim. Turn Secure Boot off, or name a key of the firmware's db in "
            "/etc/dkms/framework.conf, as mok_signing_key and mok_certificate."
        )


def nvlink5_board(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    if not answers.get("nvlink5"):
        return
    driver = preflight.work["driver"]
    if "nvlsm" not in driver["spec"].get("apt", {}).get("packages", ()):
        remedy = "Run dlstack as root." if driver["source"] == "nvidia" else "Use --system-source driver=nvidia."
        yield (
            "This host has an NVLink 5 board, whose GPUs need Fabric Manager and the subnet manager nvlsm. The planned "
            f"driver comes without them. {remedy}"
        )


def idle_gpus(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    users, driver = answers.get("gpu_users"), preflight.new_driver
    if not users:
        return
    if users["jobs"] and not preflight.may_wait:
        yield (
            f"The driver cannot change under a running GPU job: {listed(users['jobs'])}. Try again once it ends, or "
            "add --wait. A service that may be stopped meanwhile goes in nvidia_driver_stop_services."
        )
    runfile = driver["spec"].get("runfile") if driver else None
    if users["residents"] and runfile and BESIDE_A_LOADED_MODULE not in runfile["options"]:
        yield (
            f"So old a runfile installs only once the module is unloaded, and {listed(users['residents'])} holds it. "
            "Stop that first, or take the driver from packages."
        )


def swap_place(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    if found := answers.get("swap"):
        path = preflight.work["swap"]["spec"]["path"]
        if found["file"] == "other" and answers["root"]:
            yield f"{path} is there and is not a swap file, so it stays as it is. Set swap_path to another place."
        if found["file_system"] in _NO_SWAP_FILES:
            yield f"{path} would lie on {found['file_system']}, which cannot hold swap. Set swap_path to another place."


def your_files(preflight: Preflight, _answers: SurveyAnswers) -> Iterator[str]:
    for name in TOOLKIT_LAYERS:
        yield from faults(preflight.work[name]["spec"]) if name in preflight.work else ()


Rule = Callable[[Preflight, SurveyAnswers], Iterator[str]]
RULES: tuple[Rule, ...] = (
    right_system,
    enough_disk,
    enough_memory,
    kernel_headers,
    secure_boot,
    nvlink5_board,
    idle_gpus,
    swap_place,
    your_files,
)


def forewarnings(preflight: Preflight, answers: SurveyAnswers) -> Iterator[str]:
    """Yield what the change of driver will mean for the programs that use the GPUs."""
    users = answers.get("gpu_users")
    if not users or not preflight.new_driver:
        return
    if users["residents"]:
        yield (
            f"The driver stays loaded for {listed(users['residents'])}, so a change takes effect at the next boot. "
            "Until then, a program that is started cannot use the GPU if the driver's release has changed."
        )
    elif users["services"]:
        yield f"To reload the driver, dlstack stops and then starts again: {listed(users['services'])}."


def clear(preflight: Preflight, answers: SurveyAnswers, no_root: str | None, licence_accepted: bool) -> None:
    """Raise with every problem at once. `no_root` is what sudo said, if it refused."""
    found = []
    if no_root:
        found.append(f"System layers need root, and sudo failed: {no_root} If it wants a password, add -K.")
    found += [problem for rule in RULES for problem in rule(preflight, answers)]
    found += [problem for layer in preflight.work.values() for problem in layer["problems"]]
    installers = layer_installers(preflight.plan["layers"])
    if not found:
        # Alone, it is a question that the wrapper can ask.
        require_licence(installers, licence_accepted)
        return
    if installers and not licence_accepted:
        found.append(str(licence_needed(installers)))
    raise BadInput(
        "\n".join(["Nothing was changed, because:", *(f"  - {problem}" for problem in dict.fromkeys(found))])
    )
