"""Asks for the benchmark's stack: with TensorRT where there is a GPU, and otherwise with ONNX Runtime alone."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.inputs.bench import parse_bench
from ..plugin_utils.solver.machine import machine_for
from ..plugin_utils.tasks.action import Action


class ActionModule(Action):
    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        bench = parse_bench(self.variable)
        machine = machine_for(self.request(bench.request(for_gpu=False), role_variables=False), args["facts"])
        return {"request": bench.request(machine.gpu_found and bool(machine.gpus), machine.system.glibc)}
