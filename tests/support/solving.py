"""Plans, for described hosts and for made-up facts."""

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan


def request(specs="", **variables):
    return parse_request(
        {f"dlstack_{name.rstrip('_')}": value for name, value in {"specs": specs.split(), **variables}.items()}
    )


def plan(specs="", facts=None, **variables):
    return make_plan(request(specs, **({} if facts else {"os": "ubuntu24.04"}) | variables), facts)


def versions(*arguments, **variables):
    (stack,) = plan(*arguments, **variables)["stacks"]
    return stack["versions"]


def refusal(*arguments, **variables):
    with pytest.raises(Refusal) as raised:
        plan(*arguments, **variables)
    return raised.value


def facts(*ids, driver=None, names=(), **others):
    """A Debian 12 host with these PCI ids. `names`: what nvidia-smi calls them, with their capability."""
    seen = [
        {"name": name, "id": id_, "driver": driver, "capability": capability}
        for id_, (name, capability) in zip(ids, names or [("", "")] * len(ids), strict=True)
    ]
    return {
        "platform": "Linux x86_64",
        "kernel": "6.1.0-25-amd64",
        "glibc": "2.36",
        "os": {"id": "debian12", "name": "Debian 12"},
        "colab": False,
        "pci": [
            {"address": f"0000:0{n}:00.0", "id": id_, "driver": "nvidia" * bool(driver)} for n, id_ in enumerate(ids)
        ],
        "module": {"version": driver, "kind": driver and "proprietary"},
        "smi": {"gpus": seen, "error": None} if driver else None,
        "home": "/home/user/stacks",
        "stacks": {},
        **others,
    }
