from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.bench import parse_bench
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request

from ..hosts import Hosts
from ..options import Names, gpu_options, host_options, require_gpu, variables_from
from ..output.exit import conclude
from ..output.terminal import screen
from ..runner.outcome import HostOutcome, Outcome
from ..runner.play import play


@click.command("bench")
@click.argument("bench_model", required=False, metavar="[MODEL.onnx]", type=click.Path())
@click.option("--batch", "bench_batch", metavar="N", help="Images a batch. By default the model's own, or else 41.")
@click.option(
    "--shape", "bench_shape", multiple=True, metavar="INPUT=3x224x224", help="An input's sizes after the batch."
)
@click.option("--tensorrt", "bench_tensorrt", metavar="VERSION", help="Use this TensorRT, not the newest that fits.")
@gpu_options
@require_gpu
@host_options
def command(hosts: Names, inventories: Names, as_json: bool, **flags: Any) -> None:
    """Time a model with TensorRT, once its output agrees with ONNX Runtime's. With no MODEL, ResNet-50."""

    def act() -> Outcome:
        # The benchmark is its stack's check.
        variables = variables_from(flags) | {"dlstack_verify": False}
        parse_request(variables)
        variables["dlstack_bench_model"] = parse_bench(variables.get).model
        with screen().progress() as show:
            return play("bench", variables, Hosts(hosts, inventories), show)

    def lines(host: HostOutcome) -> Iterator[str]:
        model = flags["bench_model"] or "ResNet-50 v2 with random weights"
        for check in host.checks:
            status, detail = check["status"], check["detail"]
            if status == "failed":
                what = f"{_place(check)} failed" if check["name"] == "bench" else f"Cannot use the {check['name']}"
                yield click.style(f"{what}: ", fg="red") + detail
            elif status == "skipped":
                yield click.style(f"GPU: not run, because {detail}. These are the CPU's figures alone.", fg="yellow")
            elif check["name"] in ("model", "bench"):
                yield f"{model}: {detail}" if check["name"] == "model" else f"{_place(check)}: {detail}"

    conclude(act, lines, as_json)


def _place(check: dict[str, Any]) -> str:
    return f"GPU {check['gpu']}" if "gpu" in check else str(check["device"]).upper()
