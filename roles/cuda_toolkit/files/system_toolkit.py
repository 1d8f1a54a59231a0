"""What the checks of the system layers share: they compile with the layer's toolkit, and use the host's loader."""

import os
import re

import answers
from harness import CONTEXT, Skipped, check, check_on_gpus, expect, expect_version, is_driver_library, run

MYPY = False
if MYPY:
    from typing import List

NVCC = os.path.join(CONTEXT["toolkit"], "bin", "nvcc")


def compile_program(name, *options):
    # type: (str, str) -> None
    targets = ["-gencode=arch=compute_{0},code=sm_{0}".format(arch.replace(".", "")) for arch in CONTEXT["archs"]]
    run([NVCC, *targets, "-o", name, name + ".cu", *options])


def prove_library(layer, program, library, gpu_check, standard):
    # type: (str, str, str, str, str) -> None
    """Build `program`, which includes convolution.h, against the layer's library. Then run it on every GPU."""

    def build():
        # type: () -> str
        home = CONTEXT["home"]
        folders = ["-I" + os.path.join(home, "include"), "-L" + os.path.join(home, "lib")] if home else []
        # A library may need the driver's, which a host without a GPU lacks.
        lenient = ["-Xlinker", "--allow-shlib-undefined"]
        compile_program(program, "-std=" + standard, "-w", *folders, "-l" + library, *lenient)
        missing = re.findall(r"(\S+) => not found", run(["ldd", "./" + program]))
        only_the_driver = CONTEXT["no_gpu"] and all(is_driver_library(name) for name in missing)
        expect(not missing or only_the_driver, "the loader does not find " + ", ".join(sorted(set(missing))))
        if missing:
            raise Skipped("it builds, but cannot load without a driver")
        headers, loaded = run(["./" + program, "versions"]).split()
        expect_version(layer, loaded)
        expect(headers == loaded, "its headers are those of {}, and its library is {}".format(headers, loaded))
        return "a program builds against {} and loads it".format(loaded)

    def convolve(gpu):
        # type: (int) -> str
        sizes = [answers.CHANNELS, answers.SIDE, answers.FILTERS]  # type: List[float]
        with open("problem.txt", "w") as problem:
            problem.write(" ".join(map(str, sizes + answers.IMAGE + answers.KERNEL)))
        run(["./" + program, str(gpu), "problem.txt", "result.txt"])
        with open("result.txt") as result:
            return answers.expect_convolution([float(value) for value in result])

    if check(layer + "-library", build) or (CONTEXT["no_gpu"] and os.path.exists(program)):
        check_on_gpus(gpu_check, convolve, lambda: int(run(["./" + program])))
