"""Which hosts a command works on."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from .inventories import readable

_HOST = re.compile(r"(?:(\w[\w.$-]*)@)?(?:(\w[\w.-]*)|\[([0-9a-fA-F:.]+)\])(?::(\d{1,5}))?")


@dataclass(frozen=True)
class Hosts:
    """With neither addresses nor inventories, it is this machine."""

    addresses: tuple[str, ...] = ()  # each is USER@ADDRESS:PORT, a part of that, or a VM's name
    inventories: tuple[str, ...] = ()
    limit: str | None = None  # a pattern that picks some of them
    forks: int | None = None  # how many to work on at once

    def __post_init__(self) -> None:
        for address in self.addresses:
            if not _HOST.fullmatch(address):
                raise api.BadInput(f"{address!r} is not a host. Write USER@ADDRESS or USER@ADDRESS:PORT.")
            if api.vm_connection(address) == {}:
                raise api.BadInput(
                    f"The VM {address} was not up when last seen. To use it: dlstack gce start {address}"
                )
        for inventory in self.inventories:
            if not os.path.exists(inventory) and "," not in inventory:
                raise api.BadInput(f"There is no inventory at {inventory}.")

    @property
    def is_local(self) -> bool:
        return not self.addresses and not self.inventories

    def readable_inventories(self, scratch: Path) -> list[str]:
        """Return the inventories as Ansible can read them. Any copies that this takes are put in `scratch`."""
        return [readable(name, scratch / f"inventory-{index}") for index, name in enumerate(self.inventories)]

    def inventory(self) -> dict[str, Any]:
        """Return the variables of each host that no inventory file holds, by its name for Ansible."""
        if self.is_local:
            return {"localhost": {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}}
        return dict(map(_inventory_entry, self.addresses))

    def address_of(self, name: str) -> str | None:
        """Return the address, as it was typed, of the host that Ansible knows by this name."""
        return next((address for address in self.addresses if _inventory_entry(address)[0] == name), None)


def _inventory_entry(address: str) -> tuple[str, dict[str, Any]]:
    connection = api.vm_connection(address)
    if connection is not None:
        return address, connection
    user, name, ipv6, port = _HOST.findall(address)[0]
    settings = {"ansible_host": name or ipv6, "ansible_user": user, "ansible_port": port}
    # Ansible would read a trailing :PORT in a host's name, and take two ports of one address for one host.
    label = re.sub(r"[^\w.@-]+", "_", address).strip("_")
    return label, {"ansible_connection": "ssh", **{key: value for key, value in settings.items() if value}}
