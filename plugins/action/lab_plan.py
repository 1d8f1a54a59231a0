"""Plans and resolves JupyterLab's own folder, as a stack with no framework."""

from __future__ import annotations

from typing import Any

from ..module_utils.jupyter.lab import NAME
from ..plugin_utils.inputs.request import parse_request
from ..plugin_utils.model.errors import Refusal
from ..plugin_utils.model.facts import Facts
from ..plugin_utils.planning.plan import make_plan
from ..plugin_utils.resolver.lock import with_lock
from ..plugin_utils.solver.machine import readable
from ..plugin_utils.tasks.action import Action

# conda-forge builds this Python for glibc 2.17, so it runs on the oldest hosts too.
REQUEST = {"dlstack_specs": ["python==3.12"], "dlstack_name": NAME, "dlstack_gpu": "none"}
# The second is the page's half of ipywidgets, which progress bars use.
WHEELS = ["pip", "jupyterlab>=4.2", "jupyterlab-widgets"]


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        facts: Facts = args["facts"]
        if facts["colab"]:
            raise Refusal("Colab is a notebook already, and its terms forbid another server or a tunnel.", ["colab"])
        request = parse_request(REQUEST)
        (stack,) = make_plan(request, {**facts, "stacks": {}})["stacks"]
        stack["recipe"]["wheels"] = WHEELS
        stack["command"] = "dlstack jupyter"
        tools, installed = self.tools(), readable(NAME, args["record"] or None)
        stack = with_lock(stack, installed, self.flag("dlstack_upgrade"), facts["glibc"] or "", tools, request.catalog)
        version = next(row["version"] for row in stack["lock"]["wheels"] if row["name"] == "jupyterlab")
        return {"lab": stack, "jupyterlab": version, "log": tools.shell.log}
