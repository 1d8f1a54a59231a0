"""The SSH key and the login name for a VM."""

from __future__ import annotations

import getpass
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from ...module_utils.common.file_locks import locked
from ..model.errors import BadInput
from ..model.values import user_path
from ..userfiles.text import read_text
from .registry import Record, state_folder

GCLOUDS_KEY = "~/.ssh/google_compute_engine"
_PUBLIC = re.compile(r"^(?:ssh|ecdsa|sk)-[\w@.-]+ [A-Za-z0-9+/]+=*", re.MULTILINE)


@dataclass(frozen=True)
class SshKey:
    path: Path
    public: str  # without its comment, which could hold anything

    def entry(self, user: str) -> str:
        """Return the key's line in a VM's metadata."""
        return f"{user}:{self.public} dlstack"


def login_name() -> str:
    """Return the user's own name, as `gcloud compute ssh` does. Google's images do not let root log in."""
    name = getpass.getuser()
    return name if re.fullmatch(r"[a-z_][a-z0-9_-]{0,31}", name) and name != "root" else "dlstack"


def usable_key(given: str | None, record: Record | None) -> SshKey:
    """Return the given key, else the VM's, else gcloud's, else dlstack's own, which is made if need be."""
    if not shutil.which("ssh-keygen"):
        raise BadInput("OpenSSH's client is not installed. On Debian or Ubuntu: sudo apt install openssh-client")
    if given:
        path = user_path(given.removesuffix(".pub")).absolute()
        if not (key := _unlocked(path)):
            raise BadInput(
                f"{path} is no private key that ssh can use unasked. It must be there, with mode 0600; if it has a "
                f"passphrase, run: ssh-add {path}"
            )
        return key
    if record and record.key and (key := _unlocked(Path(record.key))):
        return key
    if key := _unlocked(Path(GCLOUDS_KEY).expanduser()):
        return key
    own = state_folder() / "key"
    own.parent.mkdir(0o700, parents=True, exist_ok=True)
    with locked(own.with_name("key.lock")):
        if not own.exists():
            _run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "dlstack", "-f", str(own))
    return usable_key(str(own), None)


def _unlocked(path: Path) -> SshKey | None:
    """Return the key if it needs no passphrase or is in the agent. Ansible cannot ask for a passphrase."""
    if not path.is_file():
        return None
    if found := _PUBLIC.search(_run("ssh-keygen", "-y", "-P", "", "-f", str(path))):
        return SshKey(path, found[0])
    beside = Path(f"{path}.pub")
    found = _PUBLIC.search(read_text(beside)) if beside.is_file() else None
    return SshKey(path, found[0]) if found and found[0] in _run("ssh-add", "-L") else None


def _run(*command: str) -> str:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace").stdout
