"""Sets up SSH to a running VM: adds the user's key, pins the host key, and waits until a login works."""

from __future__ import annotations

import re
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from ...module_utils.common.commands import last_lines
from ..hosts.ssh import ssh_arguments
from ..model.errors import DlstackError
from .faults import CloudError
from .instances import Instance, metadata_of
from .keys import SshKey, login_name, usable_key
from .registry import Record
from .vm import Vm

# A VM's guest attributes may be read ten times a minute.
POLL_SECONDS = 6
# How long a VM gets to publish its host keys. Old images never do.
PUBLISH_SECONDS = 120
# At first boot the keys are made anew, perhaps twice, so a single mismatch means little.
MISMATCHES = 4
_IAP_RANGE = "35.235.240.0/20"


def connect(vm: Vm, instance: Instance, timeout: int) -> Record:
    """Make sure that a login works, and return the VM's record as it is then saved."""
    vm.require_free_name()
    before = vm.remember(instance)
    key = usable_key(vm.options.ssh_key, before)
    address = instance.external_address
    record = replace(before, key=str(key.path), address=address or "iap", iap=before.iap or not address)
    # Usually the saved login still works, and the cloud need not be asked.
    if not record.user or not record.known_hosts.exists() or _login_failure(record):
        record = replace(record, user=_add_key(vm, instance, key))
        _wait_for_login(vm, instance, record, timeout)
    return vm.registry.save(record)


def _add_key(vm: Vm, instance: Instance, key: SshKey) -> str:
    """Let the key log in, through OS Login or the VM's metadata. Return the name to log in as."""
    own = metadata_of(instance.raw.get("metadata"))
    shared = metadata_of(vm.gcloud("compute", "project-info", "describe").get("commonInstanceMetadata"))
    if {**shared, **own}.get("enable-oslogin", "").lower() in ("true", "y", "yes", "1"):
        profile = vm.gcloud("compute", "os-login", "ssh-keys", "add", f"--key={key.public}")["loginProfile"]
        accounts = sorted(profile.get("posixAccounts", []), key=lambda account: not account.get("primary"))
        if not accounts:
            raise DlstackError("OS Login has no account for you. Ask for the role roles/compute.osAdminLogin.")
        return str(accounts[0]["username"])
    entries = own.get("ssh-keys", "").splitlines()
    # Keep the name of an earlier key of ours, even from another computer: the stacks are in that user's home.
    earlier_users = [found[1] for line in entries if (found := re.fullmatch(r"(\w[\w-]*):.* dlstack", line))]
    user = earlier_users[0] if earlier_users else login_name()
    if not any(line.startswith(f"{user}:{key.public}") for line in entries):
        with tempfile.TemporaryDirectory(prefix="dlstack-") as folder:
            Path(folder, "keys").write_text("\n".join([*entries, key.entry(user)]), encoding="utf-8")
            vm.gcloud(*instance.arguments("add-metadata", f"--metadata-from-file=ssh-keys={folder}/keys"))
        vm.changed = True
    return user


def _wait_for_login(vm: Vm, instance: Instance, record: Record, timeout: int) -> None:
    """Try to log in until that works. Raise if the host key is wrong, the VM goes down or the time is up."""
    started = time.monotonic()
    mismatches = 0
    while True:
        waited = time.monotonic() - started
        publishes = True
        if mismatches or not record.known_hosts.exists():
            publishes = _pin_published(vm, instance, record)
        if record.known_hosts.exists():
            failure = _login_failure(record)
        elif not publishes or waited >= min(PUBLISH_SECONDS, timeout / 2):
            if failure := _login_failure(record, learn=True):
                record.known_hosts.unlink(missing_ok=True)
            else:
                vm.notices.append(f"{vm.name} published no host key, so the one that it first showed is now pinned.")
        else:
            failure = "it has not published its host keys"
        if not failure:
            return
        mismatches = mismatches + 1 if "Host key verification failed" in failure else 0
        if mismatches >= MISMATCHES or (mismatches and waited >= timeout):
            raise DlstackError(
                f"The host at {record.address} does not have the host key of {vm.name}, so nothing was sent to it. "
                f"If you changed the VM's keys yourself, delete {record.known_hosts}."
            )
        now = vm.find()
        if not now or now.status != "RUNNING":
            raise DlstackError(f"{vm.name} stopped, or was preempted, before SSH answered. The same command goes on.")
        if waited >= timeout:
            raise DlstackError(f"SSH to {vm.name} did not work in {timeout} s: {failure}\n{_advice(record, failure)}")
        time.sleep(POLL_SECONDS)


def _pin_published(vm: Vm, instance: Instance, record: Record) -> bool:
    """Pin the host keys that the VM has published. Return False if they can never be read, as under some policies."""
    try:
        items = vm.gcloud(*instance.arguments("get-guest-attributes", "--query-path=hostkeys/")) or []
    except CloudError as error:
        return error.cause not in ("policy", "permission") and "disabled" not in str(error)
    keys = [f"{item['key']} {item['value'].strip()}" for item in items]
    if lines := [f"{record.alias} {key}\n" for key in keys if re.fullmatch(r"[\w@.-]+ [A-Za-z0-9+/]+=*", key)]:
        record.known_hosts.write_text("".join(lines), encoding="utf-8")
    return True


def _login_failure(record: Record, learn: bool = False) -> str:
    """Try a login, and return why it failed; nothing if it worked. With `learn`, an unknown host key is pinned."""
    options = ["-oBatchMode=yes", "-oConnectTimeout=20"]
    if learn:
        options.append("-oStrictHostKeyChecking=accept-new")
    command = ["ssh", *options, "-oRemoteCommand=none", *ssh_arguments(record.connection()), "true"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode == 0:
        return ""
    return last_lines(done.stderr, 3) or f"code {done.returncode}"


def _advice(record: Record, failure: str) -> str:
    if "Permission denied" in failure:
        return "Under OS Login your account needs roles/compute.osAdminLogin, and two-step verification must be off."
    if record.iap:
        return f"IAP needs roles/iap.tunnelResourceAccessor, and a firewall rule that lets {_IAP_RANGE} reach port 22."
    return (
        "dlstack opens no firewall port: the network must allow port 22 from here, as the default network does. "
        f"Where it allows only IAP: dlstack gce start {record.name} --iap"
    )
