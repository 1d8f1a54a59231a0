"""torchaudio is the planned release, its compiled part loads beside this torch, and it computes the right answers."""

import os
import re

import answers
from harness import PREFIX, Skipped, check, check_everywhere, expect, expect_version

MYPY = False
if MYPY:
    from typing import Any, Optional

# Its library is _torch_sox up to 0.5, then _torchaudio, and from 0.10 libtorchaudio as well.
COMPILED_PART = re.compile(r"/((?:_torch_sox|_torchaudio|libtorchaudio)\.[^/]*so)$", re.MULTILINE)
SAMPLES, WINDOW = 64, 16


def build():
    # type: () -> str
    import torchaudio

    expect_version("torchaudio", torchaudio.__version__)
    return "torchaudio " + str(torchaudio.__version__)


def compiled_part():
    # type: () -> str
    """Fail unless the compiled part is loaded. Without it, torchaudio imports all the same and falls back to Python."""
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        loaded = sorted(set(COMPILED_PART.findall(maps.read())))
    if not loaded and os.path.exists(os.path.join(PREFIX, "torchaudio/lib/libtorchaudio.so")):
        raise Skipped(
            "conda-forge's package puts it outside site-packages, so what needs it, such as rnnt_loss, is missing; "
            "--source pypi has it"
        )
    expect(loaded, "its compiled part is not loaded")
    return "loaded " + " and ".join(loaded)


def count_gpus():
    # type: () -> int
    torch.cuda.init()
    return int(torch.cuda.device_count())


def device(gpu):
    # type: (Optional[int]) -> Any
    return torch.device("cpu" if gpu is None else "cuda:{}".format(gpu))


def values_of(result, gpu):
    # type: (Any, Optional[int]) -> Any
    expect(result.device == device(gpu), "the result is on {}".format(result.device))
    return result.reshape(-1).tolist()


def spectrogram(gpu):
    # type: (Optional[int]) -> str
    """Transform a tone at a quarter of the sampling rate, which has all its power in one bin of each frame."""
    tone = torch.tensor([[1.0, 0.0, -1.0, 0.0] * (SAMPLES // 4) + [1.0]]).to(device(gpu))
    window = torch.ones(WINDOW).to(device(gpu))
    # The arguments: padding, window, size of the transform, hop, size of the window, power and whether to normalise.
    power = torchaudio.functional.spectrogram(tone, 0, window, WINDOW, WINDOW, WINDOW, 2, False)
    frames = SAMPLES // WINDOW + 1
    answer = [(WINDOW / 2) ** 2 if row == WINDOW // 4 else 0 for row in range(WINDOW // 2 + 1) for _ in range(frames)]
    return answers.expect_values(values_of(power, gpu), answer)


def running_sum(gpu):
    # type: (Optional[int]) -> str
    """Run the filter y[n] = x[n] + y[n - 1], which adds up its input. From 0.8 its loop is in the compiled part."""
    steps = answers.pattern(SAMPLES, 5)
    # lfilter cuts its result off at 1, so the input is scaled down by a power of two, which is exact.
    scale = 1024
    signal, poles, zeros = (
        torch.tensor(values).to(device(gpu)) for values in ([[step / scale for step in steps]], [1.0, -1.0], [1.0, 0.0])
    )
    sums = torchaudio.functional.lfilter(signal, poles, zeros) * scale
    return answers.expect_values(values_of(sums, gpu), [sum(steps[: index + 1]) for index in range(SAMPLES)])


def signal_processing(gpu):
    # type: (Optional[int]) -> str
    shown = "spectrogram: " + spectrogram(gpu)
    if hasattr(torchaudio.functional, "lfilter"):  # from 0.4
        shown += "; filter: " + running_sum(gpu)
    return shown


if check("torchaudio-build", build):
    import torch
    import torchaudio

    check("torchaudio-compiled", compiled_part)
    check_everywhere("torchaudio", signal_processing, count_gpus)
