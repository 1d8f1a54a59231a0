"""Each package that was built from source for a GPU holds code for the planned ones.

A build that finds no GPU often leaves its CUDA part out, and succeeds.
"""

import functools
import os

import fatbin
from harness import CONTEXT, Failed, Skipped, check, expect_code_for_gpus
from installed import PACKAGES, files_of


def gpu_code(package, is_optional):
    # type: (str, bool) -> str
    libraries = [os.path.join(PACKAGES, path) for path in files_of(package) or () if ".so" in os.path.basename(path)]
    archs = {arch for path in libraries if os.path.getsize(path) for arch in fatbin.architectures(path)}
    if not archs:
        problem = "{} was built without GPU code, though nvcc was there and FORCE_CUDA was set".format(package)
        raise Skipped(problem) if is_optional else Failed(problem)
    try:
        return "{} {}".format(package, expect_code_for_gpus(sorted(archs)))
    except Failed as error:
        raise Failed("{} has {}".format(package, error)) from None


for name, may_lack_it in sorted(CONTEXT["built"].items()):
    check("built-gpu-code", functools.partial(gpu_code, name, may_lack_it))
