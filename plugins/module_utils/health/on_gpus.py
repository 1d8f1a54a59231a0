"""The known answer and the load. Each GPU has a process of its own that sees no other, so it fails or hangs alone."""

import sys
import time

from ..facts.gpu_state import gauges
from .programs import outcomes, started

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, List, Tuple

    from ...plugin_utils.model.gpu_facts import GpuState
    from ...plugin_utils.model.health import Loaded, Ran

_SECONDS_BETWEEN_SAMPLES = 2
# The load program keeps this file for as long as its GPU is at work.
_AT_WORK = "loading"


def known_answer(files, devices, limit):
    # type: (Dict[str, str], List[str], int) -> List[Ran]
    """Run the driver's check on each device, which is the UUID of a GPU or of a MIG instance."""
    command = [sys.executable, "-E", "-s", "check_driver.py"]
    with started(files, command, [{"CUDA_VISIBLE_DEVICES": device} for device in devices]) as programs:
        return outcomes(programs, limit)


def load(files, python, gpus, seconds, limit, variables):
    # type: (Dict[str, str], List[str], List[str], int, int, Dict[str, str]) -> List[Loaded]
    """Load the GPUs of these UUIDs all at once, or with none the CPU, and watch them meanwhile."""
    command = python + ["load.py", "cuda" if gpus else "cpu", str(seconds)]
    # Of the samples that are alike but for their temperature, only the hottest is kept.
    samples = {uuid: {} for uuid in gpus}  # type: Dict[str, Dict[Tuple[object, ...], GpuState]]
    due = [0.0]
    with started(files, command, [dict(variables, CUDA_VISIBLE_DEVICES=uuid) for uuid in gpus or [""]]) as programs:

        def at_work():
            # type: () -> List[str]
            return [uuid for uuid, program in zip(gpus, programs) if program.runs() and program.has(_AT_WORK)]

        def sample():
            # type: () -> None
            before = at_work()
            if not before or time.monotonic() < due[0]:
                return
            states, after = gauges("/"), at_work()
            due[0] = time.monotonic() + _SECONDS_BETWEEN_SAMPLES
            for state in (state for state in states if state["uuid"] in before and state["uuid"] in after):
                kind = (state["throttle"], state["pcie_generation"], state["pcie_width"])
                kept = samples[state["uuid"]].get(kind, state)
                samples[state["uuid"]][kind] = max(state, kept, key=lambda each: each["temperature"] or 0)

        ran = outcomes(programs, limit, sample)
    return [{"ran": one, "samples": list(samples.get(uuid, {}).values())} for uuid, one in zip(gpus or [""], ran)]
