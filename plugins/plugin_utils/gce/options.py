"""Reads and checks the variables of the role gce_vm."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..model.errors import BadInput
from ..model.values import switch, text, texts
from .registry import NAME, vm_name

STOP_AFTER = "8h"
SSH_TIMEOUT = 300  # seconds
DISK_GB, LEAST_DISK_GB, MOST_DISK_GB = 100, 40, 65536
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_RUN_SECONDS = range(30, 120 * 86400 + 1)
_RESOURCE = r"[a-z][-a-z0-9/.:]*"
_SHAPES = {
    "project": (r"([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*", "a project's id, such as my-project-123"),
    "zone": (r"[a-z]+-[a-z]+\d+(-[a-z0-9]+)?", "a zone or region, such as us-central1-a or us-central1"),
    "machine_type": (NAME, "a machine type, such as n1-standard-8"),
    "disk_type": (NAME, "a disk type, such as pd-ssd"),
    "image": (_RESOURCE, "an image, such as debian-9-stretch-v20220621 or PROJECT/IMAGE"),
    "network": (_RESOURCE, "a network's name"),
    "subnet": (_RESOURCE, "a subnet's name"),
    "count": (r"[1-9]\d?", "a number of GPUs"),
}
# These would undo what the summary promises, or hide the VM from `list`.
_OWN_FLAGS = re.compile(
    r"--(labels|metadata|zone|project|async|format|flags-file|machine-type|accelerator|image.*|boot-disk-(size|type)|"
    r"no-boot-disk-auto-delete|max-run-duration|termination-time|instance-termination-action|maintenance-policy|"
    r"provisioning-model|preemptible|network|subnet|no-address)"
)


@dataclass(frozen=True)
class Options:
    name: str
    project: str | None = None
    zone: str | None = None  # or a region
    gpu: str | None = None
    count: int | None = None
    machine_type: str | None = None
    spot: bool = False
    os: str | None = None
    image: str | None = None
    disk_gb: int = DISK_GB
    disk_type: str | None = None
    stop_after: int | None = None  # in seconds; 0 means never, and None that it was not given
    network: str | None = None
    subnet: str | None = None
    no_address: bool = False
    iap: bool | None = None
    ssh_key: str | None = None
    gcloud_flags: tuple[str, ...] = ()


def parse_options(variables: Mapping[str, Any]) -> Options:
    def get(name: str) -> str | None:
        value = variables.get(f"gce_vm_{name}")
        return None if value is None else text(value, f"gce_vm_{name}") or None

    def flag(name: str) -> bool:
        return switch(variables.get(f"gce_vm_{name}"), f"gce_vm_{name}")

    count = checked("count", get("count"))
    size, limit = get("disk_size"), get("stop_after")
    return Options(
        name=vm_name(get("name") or ""),
        project=checked("project", get("project")),
        zone=checked("zone", get("zone")),
        gpu=get("gpu"),
        count=int(count) if count else None,
        machine_type=checked("machine_type", get("machine_type")),
        spot=flag("spot"),
        os=get("os"),
        image=checked("image", get("image")),
        disk_gb=_gigabytes(size) if size else DISK_GB,
        disk_type=checked("disk_type", get("disk_type")),
        stop_after=seconds(limit) if limit else None,
        network=checked("network", get("network")),
        subnet=checked("subnet", get("subnet")),
        no_address=flag("no_address"),
        iap=None if variables.get("gce_vm_iap") is None else flag("iap"),
        ssh_key=get("ssh_key"),
        gcloud_flags=tuple(map(_gcloud_flag, texts(variables.get("gce_vm_gcloud_flags"), "gce_vm_gcloud_flags"))),
    )


def checked(name: str, value: str | None) -> str | None:
    """Return the value, or raise BadInput if it does not have the form that the option `name` takes."""
    pattern, meaning = _SHAPES[name]
    if value and not re.fullmatch(pattern, value):
        raise BadInput(f"{value!r} is not {meaning}.")
    return value or None


def seconds(typed: str) -> int:
    """Return a time such as 2d12h in seconds, and `never` as 0."""
    if typed.lower() == "never":
        return 0
    parts = re.findall(r"(\d+)([dhms])", typed.lower()) if re.fullmatch(r"(\d{1,9}[dhms])+", typed.lower()) else []
    total = sum(int(number) * _UNITS[unit] for number, unit in parts)
    if total not in _RUN_SECONDS:
        raise BadInput(f"{typed!r} is not a time to stop after. Write 90m, 8h or 2d12h, from 30s to 120d; or never.")
    return total


def duration(total: int) -> str:
    """Return seconds as a time such as 2d12h."""
    parts = []
    for unit, size in _UNITS.items():
        number, total = divmod(total, size)
        if number:
            parts.append(f"{number}{unit}")
    return "".join(parts)


def _gigabytes(typed: str) -> int:
    found = re.fullmatch(r"(\d{1,9}) ?(?:([GT])(?:I?B)?)?", typed.upper())
    size = int(found[1]) * (1024 if found[2] == "T" else 1) if found else 0
    if not LEAST_DISK_GB <= size <= MOST_DISK_GB:
        raise BadInput(
            f"{typed!r} is not a disk size. Write 200GB or 1TB: at most 64TB, and at least the {LEAST_DISK_GB}GB "
            "that a driver and a stack need."
        )
    return size


def _gcloud_flag(typed: str) -> str:
    name = typed.partition("=")[0]
    if not re.fullmatch(r"--[a-z][-a-z0-9]*", name):
        raise BadInput(f"{typed!r} is not a flag for gcloud. Write it whole, as in --gcloud-flag=--tags=research.")
    if _OWN_FLAGS.fullmatch(name):
        raise BadInput(f"dlstack sets gcloud's {name} itself. See `dlstack gce create --help` for its own flags.")
    return typed
