"""Builds the ssh command that reaches a host as Ansible does."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from typing import Any

# Each inventory variable, and its name among the connection plugin's options.
SETTINGS = {
    "ansible_host": "host",
    "ansible_user": "remote_user",
    "ansible_port": "port",
    "ansible_ssh_private_key_file": "private_key_file",
    "ansible_ssh_args": "ssh_args",
    "ansible_ssh_common_args": "ssh_common_args",
    "ansible_ssh_extra_args": "ssh_extra_args",
}


def ssh_arguments(host: Mapping[str, Any]) -> list[str]:
    """Return ssh's arguments up to the remote command. Options that are put before them win."""
    # A shared connection would keep a tunnel's port after the tunnel has ended, and hide a dead link.
    words = ["-o", "ControlPath=none"]
    for name in ("ansible_ssh_args", "ansible_ssh_common_args", "ansible_ssh_extra_args"):
        words += shlex.split(str(host.get(name) or ""))
    for flag, name in (("-l", "ansible_user"), ("-p", "ansible_port"), ("-i", "ansible_ssh_private_key_file")):
        if host.get(name):
            words += [flag, str(host[name])]
    return [*words, "--", str(host["ansible_host"])]
