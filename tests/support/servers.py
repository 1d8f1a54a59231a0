"""Made-up facts about servers, and their plans."""

import json

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

from .solving import facts

T4, V100, H100 = "1eb8", "1db1", "2330"
KERNEL, NEXT_KERNEL = "6.1.0-25-amd64", "6.1.0-40-amd64"


def kernel(driver=None, kind="open", headers=True):
    return {"driver": driver, "kind": driver and kind, "headers": headers}


def server(*gpus, driver=None, answers=True, **state):
    """Debian 12. `state` is what the probe found of its system layers."""
    system = {"kernels": {KERNEL: kernel(headers=False)}, "memory": 8192, **state}
    return facts(*gpus, driver=driver, nvidia_answers=answers, system=system)


def asking(system="", **variables):
    """Role variables go by their own names; the others get dlstack_ before them."""
    named = {
        name if name.startswith(("swap_", "nvidia_driver_")) else f"dlstack_{name}": v for name, v in variables.items()
    }
    return parse_request({"dlstack_system": system.split(), "dlstack_skip_stacks": True, **named})


def planned(host, system="", **variables):
    return json.loads(json.dumps(make_plan(asking(system, **variables), host)))


def layer(host, system, **variables):
    (only,) = planned(host, system, **variables)["layers"]
    return only
