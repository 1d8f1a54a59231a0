"""What the controller remembers of each VM, so that its name is a host with no call to the cloud."""

from __future__ import annotations

import contextlib
import json
import os
import re
import shlex
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from ..model.errors import BadInput

FORMAT = 1
NAME = r"[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?"


def state_folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or "~/.local/state").expanduser().absolute() / "dlstack/gce"


def vm_name(typed: str) -> str:
    if not re.fullmatch(NAME, typed) or typed in ("localhost", "all", "gce", "ungrouped"):
        raise BadInput(
            f"{typed!r} cannot name a VM. Use up to 63 lower-case letters, digits and hyphens, from a letter to a "
            "letter or digit, and not all, gce, localhost or ungrouped, which mean something else to Ansible."
        )
    return typed


@dataclass(frozen=True)
class Record:
    name: str
    project: str
    zone: str = ""
    id: str = ""
    address: str = ""  # empty until SSH has answered, and while the VM is down
    user: str = ""
    key: str = ""
    iap: bool = False
    request: dict[str, Any] = field(default_factory=dict)  # the dlstack_* variables that it was created for
    provisioned: bool = False

    @property
    def standing_request(self) -> dict[str, Any]:
        """Return the request without its upgrades, which were meant for the first run alone."""
        return {name: value for name, value in self.request.items() if not name.endswith("_upgrade")}

    @property
    def alias(self) -> str:
        """Return the name that its host keys are filed under. Its address changes, and passes to strangers."""
        return f"compute.{self.id}"

    @property
    def known_hosts(self) -> Path:
        return state_folder() / f"{self.name}.known_hosts"

    def connection(self) -> dict[str, Any]:
        """Return its inventory variables, or none while it cannot be reached."""
        if not self.address:
            return {}
        options = {
            "HostKeyAlias": self.alias,
            "UserKnownHostsFile": _quoted(str(self.known_hosts)),
            "IdentityFile": _quoted(self.key),
            "StrictHostKeyChecking": "yes",
            "CheckHostIP": "no",
            "IdentitiesOnly": "yes",
            # A preempted VM closes no connection.
            "ServerAliveInterval": "15",
        }
        if self.iap:
            tunnel = ["gcloud", "compute", "start-iap-tunnel", self.name, "22", "--listen-on-stdin"]
            place = [f"--project={self.project}", f"--zone={self.zone}", "--verbosity=error"]
            options["ProxyCommand"] = shlex.join([*tunnel, *place])
        return {
            "ansible_connection": "ssh",
            "ansible_host": self.alias if self.iap else self.address,
            "ansible_user": self.user,
            "ansible_ssh_common_args": shlex.join(f"-o{name}={value}" for name, value in options.items()),
            "ansible_ssh_host_key_checking": True,
            "ansible_ssh_timeout": 60 if self.iap else 20,
            "jupyter_server_sudo": True,
        }


def _quoted(path: str) -> str:
    """Quote a path for an option of ssh."""
    return '"' + re.sub(r'["\\]', r"\\\g<0>", path).replace("%", "%%") + '"'


class VmRegistry:
    """Keeps one file for each VM, so that commands for two VMs never write the same file."""

    def __init__(self) -> None:
        self.folder = state_folder()

    def get(self, name: str) -> Record | None:
        path = self.folder / f"{name}.json"
        if not re.fullmatch(NAME, name) or not os.path.isfile(path):
            return None
        # A damaged record counts as absent: `start` makes it again from what the cloud knows.
        with contextlib.suppress(ValueError, TypeError, KeyError):
            saved = json.loads(path.read_bytes())
            if saved["format"] > FORMAT:
                raise BadInput(f"{path} was written by a later release of dlstack. Upgrade dlstack.")
            return Record(**{part.name: saved[part.name] for part in fields(Record) if part.name in saved})
        return None

    def all(self) -> list[Record]:
        return [record for path in sorted(self.folder.glob("*.json")) if (record := self.get(path.stem))]

    def save(self, record: Record) -> Record:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        staged = self.folder / f".{record.name}.{os.getpid()}"
        staged.touch(0o600)
        staged.write_text(json.dumps({"format": FORMAT, **asdict(record)}, indent=1), encoding="utf-8")
        staged.replace(self.folder / f"{record.name}.json")
        return record

    def forget(self, record: Record) -> None:
        record.known_hosts.unlink(missing_ok=True)
        (self.folder / f"{record.name}.json").unlink(missing_ok=True)
