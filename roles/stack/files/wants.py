"""Tells whether an import failed only because this host has no GPU or no display."""

import os
import re

from harness import CONTEXT

MYPY = False
if MYPY:
    from typing import Optional

NEEDS_A_GPU = re.compile(
    r"lib(cuda|nvidia-[\w-]+|nvcuvid)\.so|no NVIDIA driver|CUDA driver|No CUDA GPUs|no CUDA-capable device|NVML|"
    r"CUDA_ERROR_(NO_DEVICE|STUB_LIBRARY)|cudaError(NoDevice|InsufficientDriver)|cuInit|not compiled with CUDA|"
    r"CUDA is not available|0 active drivers",
    re.IGNORECASE,
)
NEEDS_A_DISPLAY = re.compile(
    r"\bDISPLAY\b|(connect to|open) (the )?(X server|[Dd]isplay)|NoSuchDisplay|Display(Name|Connection)Error|"
    r"X connection|Xauthority"
)


def what_is_missing(error):
    # type: (str) -> Optional[str]
    """Return what this host lacks, if that is why the import failed."""
    if CONTEXT["no_gpu"] and not CONTEXT["require_gpu"] and NEEDS_A_GPU.search(error):
        return "a GPU, and {}".format(CONTEXT["no_gpu"])
    if not os.environ.get("DISPLAY") and NEEDS_A_DISPLAY.search(error):
        return "a display, and there is none"
    return None
