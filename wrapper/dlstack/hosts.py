"""Which hosts a command works on."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

_HOST = re.compile(r"(?:(\w[\w.$-]*)@)?(?:(\w[\w.-]*)|\[([0-9a-fA-F:.]+)\])(?::(\d{1,5}))?")


@dataclass(frozen=True)
class Hosts:
    addresses: tuple[str, ...] = ()
    inventories: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for address in self.addresses:
            if not _HOST.fullmatch(address):
                raise BadInput(f"{address!r} is not a host. Write USER@ADDRESS or USER@ADDRESS:PORT.")
            if (vm := VmRegistry().get(address)) and not vm.connection():
                raise BadInput(f"The VM {address} was not up when last seen. To use it: dlstack gce start {address}")
        for inventory in self.inventories:
            if not os.path.exists(inventory) and "," not in inventory:
                raise BadInput(f"There is no inventory at {inventory}.")

    @property
    def is_local(self) -> bool:
        return not self.addresses and not self.inventories

    def readable_inventories(self, scratch: Path) -> list[str]:
        from .runner.inventories import readable

        return [readable(name, scratch / f"inventory-{index}") for index, name in enumerate(self.inventories)]

    def inventory(self) -> dict[str, Any]:
        """The hosts that no inventory file holds."""
        if self.is_local:
            return {"localhost": {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}}
        found = {}
        for address in self.addresses:
            if vm := VmRegistry().get(address):
                found[address] = vm.connection()
                continue
            user, name, ipv6, port = _HOST.findall(address)[0]
            settings = {"ansible_host": name or ipv6, "ansible_user": user, "ansible_port": port}
            # Ansible would read a trailing :PORT in a host's name, and take two ports of one address for one host.
            label = re.sub(r"[^\w.@-]+", "_", address).strip("_")
            found[label] = {"ansible_connection": "ssh", **{key: value for key, value in settings.items() if value}}
        return found
