"""Checks the container toolkit, without root. No container is started, and nothing computes on a GPU."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator, Literal, Sequence

from ...apt.dpkg import upstream
from ...facts import cdi, dpkg
from ...facts.commands import attempt
from ...facts.containers import LAYER, SETTINGS_FILES, engines, is_podman_before, restarts_owed
from ...facts.files import exists, read
from ..task import verdict
from .daemons import AFTER_RESTART
from .specification import REFRESH, working_driver

if TYPE_CHECKING:
    from ....plugin_utils.model.check import Check

_MEND = "dlstack run --no-stack --system container-toolkit"


def checks(packages: Sequence[str], version: str, require_gpu: bool) -> list[Check]:
    return [_packages(packages, version), *_runtimes(), _specification(require_gpu)]


def _verdict(name: str, status: Literal["passed", "failed", "skipped"], detail: str) -> Check:
    return verdict(LAYER, name, "cpu", status, detail)


def _packages(packages: Sequence[str], version: str) -> Check:
    name, installed = "container-toolkit", dpkg.installed_versions("/")
    found = {package: upstream(installed.get(package, "")) or "missing" for package in packages}
    if others := [f"{package} is {own}" for package, own in found.items() if own != version]:
        return _verdict(name, "failed", f"{version} was installed, and {', '.join(others)}. Mend it: {_MEND}")
    code, printed = attempt(["/usr/bin/nvidia-ctk", "--version"])
    if code != 0:
        return _verdict(name, "failed", f"nvidia-ctk does not run: {printed.strip()}")
    return _verdict(name, "passed", f"nvidia-ctk runs, and all its packages are {version}")


def _runtimes() -> Iterator[Check]:
    owed = restarts_owed("/")
    for engine, found in sorted(engines("/").items()):
        name, state = f"{engine}-runtime", found["state"]
        if state == "invalid":
            yield _verdict(name, "failed", found["detail"])
        elif state == "unconfigured":
            yield _verdict(name, "failed", f"{SETTINGS_FILES[engine]} lacks the runtime nvidia. Mend it: {_MEND}")
        elif engine in owed:
            yield _verdict(name, "skipped", f"it has not been restarted. {AFTER_RESTART[engine]}")
        elif state == "configured":
            yield _verdict(name, "passed", "its settings have the runtime nvidia")
        elif found["detail"]:
            yield _verdict(name, "skipped", found["detail"])


def _specification(require_gpu: bool) -> Check:
    name, driver = "cdi-specification", working_driver()
    if fault := _fault_of_specification(driver):
        return _verdict(name, "failed", fault)
    if not driver:
        detail = "no GPU has a working driver. The specification is written once one has"
        return _verdict(name, "failed" if require_gpu else "skipped", detail)
    code, printed = attempt(["/usr/bin/nvidia-ctk", "cdi", "list"])
    devices = [line for line in printed.splitlines() if line.startswith(f"{cdi.KIND}=")]
    if code != 0 or not devices:
        return _verdict(name, "failed", f"`nvidia-ctk cdi list` finds no GPU. Write it anew: sudo {REFRESH}")
    short = ", ".join(device.partition("=")[2] for device in devices if "-" not in device)
    return _verdict(name, "passed", f"it fits driver {driver}, and offers {cdi.KIND}: {short or len(devices)}")


def _fault_of_specification(driver: str | None) -> str | None:
    found, text = cdi.specifications("/"), read(cdi.SPECIFICATION)
    renew = f"Write it anew: sudo {REFRESH}"
    if found["duplicates"]:
        return f"{', '.join(found['duplicates'])} defines the GPUs too, and nothing renews it. Mend it: {_MEND}"
    if found["lost_files"]:
        return f"{cdi.SPECIFICATION} is stale: {found['lost_files'][0]} is gone. {renew}"
    if not driver:
        return None
    if not found["present"]:
        return f"{cdi.SPECIFICATION} is missing. {renew}"
    # Under WSL the libraries have no version in their names.
    if f".so.{driver}" not in text and not exists("/dev/dxg"):
        return f"{cdi.SPECIFICATION} is not for driver {driver}. {renew}"
    if "additionalGids" in text and is_podman_before("/", (5, 1)):
        return f"{cdi.SPECIFICATION} has additionalGids, for which podman before 5.1 rejects it. {renew}"
    return None
