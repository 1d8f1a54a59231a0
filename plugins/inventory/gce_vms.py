from __future__ import annotations

DOCUMENTATION = """
name: gce_vms
short_description: The VMs that dlstack created
description:
  - Puts each VM that was up when last seen in the group C(gce), with the request that it was created for.
  - It reads the controller's own records, and asks nothing of the cloud.
author: dlstack
options:
  plugin: {description: Selects this plugin., required: true, choices: [dlstack.gpu.gce_vms]}
"""

EXAMPLES = """
# vms.yml. To set up all of its VMs: ansible-playbook -i vms.yml dlstack.gpu.gce
plugin: dlstack.gpu.gce_vms
"""

from typing import Any  # noqa: E402

from ansible.plugins.inventory import BaseInventoryPlugin  # noqa: E402

from ..plugin_utils.gce.registry import VmRegistry  # noqa: E402


class InventoryModule(BaseInventoryPlugin):
    NAME = "dlstack.gpu.gce_vms"

    def parse(self, inventory: Any, loader: Any, path: str, cache: bool = True) -> None:
        super().parse(inventory, loader, path, cache)
        inventory.add_group("gce")
        for record in VmRegistry().all():
            if record.address:
                inventory.add_host(record.name, "gce")
                for name, value in {**record.standing_request, **record.connection()}.items():
                    inventory.set_variable(record.name, name, value)
