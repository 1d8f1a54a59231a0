from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..options import HostFlags, gpu_options, host_options, require_gpu, variables_from
from ..output.exit import conclude
from ..output.report import device_of
from ..runner.play import play


@click.command("bench")
@click.argument("bench_model", required=False, metavar="[MODEL.onnx]", type=click.Path())
@click.option("--batch", "bench_batch", metavar="N", help="The batch size. By default the model's own, or else 41.")
@click.option(
    "--shape", "bench_shape", multiple=True, metavar="INPUT=3x224x224", help="An input's sizes, without the batch."
)
@click.option("--tensorrt", "bench_tensorrt", metavar="VERSION", help="Use this TensorRT, not the newest that fits.")
@gpu_options
@require_gpu
@host_options
def command(host_flags: HostFlags, as_json: bool, **flags: Any) -> None:
    """Time a model with TensorRT, once its output agrees with ONNX Runtime's. With no MODEL, time ResNet-50."""
    model = flags["bench_model"] or "ResNet-50 v2 with random weights"
    conclude(
        lambda: play(api.plays.bench(variables_from(flags)), host_flags.hosts()),
        lambda host: _lines(host, model),
        as_json,
    )


def _lines(host: api.HostOutcome, model: str) -> Iterator[str]:
    for check in host.checks:
        name, detail = check["name"], check["detail"]
        if check["status"] == "failed":
            what = f"{device_of(check)} failed" if name == "bench" else f"Cannot use the {name}"
            yield click.style(f"{what}: ", fg="red") + detail
        elif check["status"] == "skipped":
            yield click.style(f"GPU: not run, because {detail}. These are the CPU's figures alone.", fg="yellow")
        elif name == "model":
            yield f"{model}: {detail}"
        elif name == "bench":
            yield f"{device_of(check)}: {detail}"
