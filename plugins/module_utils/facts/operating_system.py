"""Reads which system this is, and whether it runs in a container or on Colab."""

import os
import re

from .files import exists, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Optional

    from ...plugin_utils.model.facts import OsRelease

# Left by Podman, by Docker, by systemd under LXC, nspawn and the like, and by Kubernetes.
CONTAINER_MARKS = ("run/.containerenv", ".dockerenv", "run/systemd/container", "run/secrets/kubernetes.io")


def os_release(root):
    # type: (str) -> OsRelease
    fields = _release_fields(root)
    return {"id": fields.get("ID", "") + fields.get("VERSION_ID", ""), "name": fields.get("PRETTY_NAME", "Linux")}


def codename(root):
    # type: (str) -> Optional[str]
    """Return the release's name as apt's suites have it, such as bookworm."""
    fields = _release_fields(root)
    # Debian 9 has it only in VERSION, as "9 (stretch)".
    in_version = re.search(r"\(([a-z]+)\)", fields.get("VERSION", ""))
    named = fields.get("VERSION_CODENAME") or fields.get("UBUNTU_CODENAME")
    return named or (in_version.group(1) if in_version else None)


def _release_fields(root):
    # type: (str) -> Dict[str, str]
    lines = (read(root, "etc/os-release") or read(root, "usr/lib/os-release")).splitlines()
    return {key: value.strip("\"'") for key, _, value in (line.partition("=") for line in lines)}


def glibc():
    # type: () -> Optional[str]
    """Return glibc's version, or None on a system with another C library."""
    try:
        return (os.confstr("CS_GNU_LIBC_VERSION") or "").split()[1]
    except (OSError, ValueError, IndexError):
        return None


def memory(root):
    # type: (str) -> Optional[int]
    """Return the size of the memory in MiB."""
    total = re.search(r"MemTotal: +(\d+)", read(root, "proc/meminfo"))
    return int(total.group(1)) // 1024 if total else None


def is_colab(root):
    # type: (str) -> bool
    # The marker file survives sudo. Kaggle's images are built on Colab's, and inherit its variables.
    marked = exists(root, "var/colab/hostname") or "COLAB_RELEASE_TAG" in os.environ
    return marked and "KAGGLE_KERNEL_RUN_TYPE" not in os.environ


def is_container(root):
    # type: (str) -> bool
    """Tell whether this system runs on another's kernel."""
    # A pod that mounts no service account has only the variable, which sudo and SSH drop.
    if any(exists(root, mark) for mark in CONTAINER_MARKS) or "KUBERNETES_SERVICE_HOST" in os.environ:
        return True
    # A live system or a diskless node has an overlay as its root too, but boots with systemd.
    on_overlay = re.search(r"^\S+ / overlay ", read(root, "proc/mounts"), re.MULTILINE)
    return bool(on_overlay) and not exists(root, "run/systemd/system")
