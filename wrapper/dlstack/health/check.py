"""`dlstack health` as a Python function."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..hosts import Hosts
from ..output.terminal import screen
from ..runner.play import play


def health(variables: Mapping[str, Any], hosts: Hosts) -> api.Outcome:
    """Say whether each GPU is sound. A host with a fault has an error, and `api.health.report_of` gives its report."""
    if not hosts.is_local:
        return api.health.of_other_hosts(variables, lambda chosen: play(chosen, hosts))
    with screen().progress() as show:
        show("Check the GPUs")
        return api.health.of_this_machine(variables, show)
