"""Reads which container engines a host has, and whether they are ready for NVIDIA's GPUs."""

import os
import re

from . import dpkg
from .cdi import specifications
from .container_settings import CONTAINERD_FILE, DOCKER_FILE, containerd_tables, cri_table, docker_settings
from .files import exists, find, read, read_bytes, read_json
from .ledgers import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Tuple

    from ...plugin_utils.model.container_facts import ContainerFacts, Engine, EngineState

LAYER = "container-toolkit"
SETTINGS_FILES = {"docker": DOCKER_FILE, "containerd": CONTAINERD_FILE}
# A daemon makes its file anew at each start.
RUN_FILES = {"docker": "/run/docker.pid", "containerd": "/run/containerd/containerd.sock"}
_FOLDERS = ("usr/local/sbin", "usr/local/bin", "usr/sbin", "usr/bin")
_DOCKER_FLAGS = (
    "etc/default/docker",
    "etc/systemd/system/docker.service",
    "etc/systemd/system/docker.service.d/*.conf",
)


def container_facts(root):
    # type: (str) -> ContainerFacts
    return {
        "engines": engines(root),
        "restarts_owed": restarts_owed(root),
        "specifications": specifications(root),
        "fragile_containers": fragile_containers(root),
        "systemd": has_systemd(root),
    }


def has_systemd(root):
    # type: (str) -> bool
    return exists(root, "run/systemd/system")


def program(root, name):
    # type: (str, str) -> Optional[str]
    return next(iter(find(root, *(folder + "/" + name for folder in _FOLDERS))), None)


def engines(root):
    # type: (str) -> Dict[str, Engine]
    readers = {"docker": ("dockerd", _docker), "containerd": ("containerd", _containerd), "podman": ("podman", _podman)}
    found = {}
    for name, (command, reader) in readers.items():
        path = program(root, command)
        if path and name in SETTINGS_FILES and _is_private(root + SETTINGS_FILES[name]):
            found[name] = _engine("private", "only root can read " + SETTINGS_FILES[name])
        elif path:
            found[name] = reader(root, path)
    if "docker" not in found and exists(root, "snap/docker"):
        found["docker"] = _engine("left", "it is a snap, which does not see the host's container toolkit")
    return found


def start_of(root, engine):
    # type: (str, str) -> Optional[int]
    """Return a number that changes each time an engine's daemon starts, or None if it is not running."""
    try:
        return os.stat(root + RUN_FILES[engine]).st_mtime_ns
    except OSError:
        return None


def restarts_owed(root):
    # type: (str) -> List[str]
    return sorted(name for name, start in _marks(root, "restarts").items() if start == start_of(root, name))


def is_podman_before(root, release):
    # type: (str, Tuple[int, int]) -> bool
    """Go by its package, as even `podman --version` makes folders."""
    found = re.match(r"(?:\d+:)?(\d+)\.(\d+)", dpkg.installed_versions(root).get("podman", ""))
    return found is not None and (int(found.group(1)), int(found.group(2))) < release


def fragile_containers(root):
    # type: (str) -> int
    """Count the containers in a scope of systemd's that got their GPUs from NVIDIA's hook.

    The hook mounts the devices, and opens the cgroup to them without telling systemd, which closes it at a reload.
    """
    if not program(root, "nvidia-container-runtime-hook"):
        return 0
    scopes = set()
    for process in find(root, "proc/[0-9]*"):
        scope = re.search(r"/(?:docker|cri-containerd|crio)-[0-9a-f]+\.scope", read(process, "cgroup"))
        if scope and scope.group(0) not in scopes and " /dev/nvidiactl " in read(process, "mountinfo"):
            scopes.add(scope.group(0))
    return len(scopes)


def _marks(root, kind):
    # type: (str, str) -> Dict[str, Any]
    """Return, by engine, something that the layer's ledger remembers."""
    return dict((read_json(root, FOLDER, LAYER + ".json") or {}).get("marks", {}).get(kind, {}))


def _engine(state, detail=""):
    # type: (EngineState, str) -> Engine
    return {"state": state, "detail": detail}


def _is_private(path):
    # type: (str) -> bool
    try:
        open(path, "rb").close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _docker(root, _path):
    # type: (str, str) -> Engine
    for path in find(root, *_DOCKER_FLAGS):
        # With runtimes both in a flag and in the file, dockerd does not start.
        flag = re.search(r"^[^#\n]*(--add-runtime|--config-file(?![= ]+" + DOCKER_FILE + "))", read(path), re.MULTILINE)
        if flag:
            return _engine("left", "{} starts it with {}, so name the runtime nvidia there".format(path, flag.group(1)))
    try:
        settings = docker_settings(read_bytes(root + DOCKER_FILE) or b"")
    except ValueError as error:
        return _engine("invalid", "{} is not valid: {}".format(DOCKER_FILE, error))
    return _engine("configured" if "nvidia" in (settings.get("runtimes") or {}) else "unconfigured")


def _containerd(root, path):
    # type: (str, str) -> Engine
    try:
        tables = containerd_tables(path, root.rstrip("/") + CONTAINERD_FILE)
    except ValueError as error:
        return _engine("invalid", "{} is not valid: {}".format(CONTAINERD_FILE, error))
    # As Docker's own package has it. Only Kubernetes asks containerd for a runtime by name, through that plugin.
    if re.search(r"\bcri\b", tables[""].get("disabled_plugins", "")) or not cri_table(tables):
        return _engine("left")
    if "{}.runtimes.nvidia".format(cri_table(tables)) in tables:
        return _engine("configured")
    obstacle = _marks(root, "obstacles").get("containerd")
    return _engine("left", obstacle) if obstacle else _engine("unconfigured")


def _podman(root, _path):
    # type: (str, str) -> Engine
    if is_podman_before(root, (4, 1)):
        return _engine("left", "it takes GPUs by their CDI names only from release 4.1")
    return _engine("left")
