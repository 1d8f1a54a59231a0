"""Runs inside the Python under examination, as old as 2.7: describes it, or tries one package. Prints JSON."""

import json
import os
import sys

MYPY = False
if MYPY:
    from typing import Any, Dict

MARK = "dlstack-survey:"


def describe():
    # type: () -> Dict[str, Any]
    return {"version": "{}.{}.{}".format(*sys.version_info), "prefix": sys.prefix, "folders": sys.path}


def compute(name, module):
    # type: (str, Any) -> None
    """A package can import, and count the GPUs, and still fail at its first kernel."""
    if name == "torch" and module.version.cuda:
        ones = module.ones(1, 1, 4, 4).cuda()
        module.nn.Conv2d(1, 1, 3).cuda()(ones).sum().item()
        ones[0, 0].mm(ones[0, 0]).sum().item()
    elif name == "cupy":
        float((module.ones(4) * 2).sum())
    elif name == "mxnet":
        (module.nd.ones(4, ctx=module.gpu()) * 2).asnumpy()


def attempt(name, on_gpu, found):
    # type: (str, bool, Dict[str, Any]) -> None
    module = __import__(name)
    found["imported"] = True
    if name == "torch":
        flags = getattr(module._C, "_cuda_getArchFlags", None)
        found["archs"] = (flags() or "").split() if flags else []
        if "numpy" in sys.modules:
            module.zeros(1).numpy()
    if name == "torchvision" and hasattr(module, "ops"):
        torch = sys.modules["torch"]
        module.ops.nms(torch.zeros(1, 4), torch.zeros(1), 0.5)
    if on_gpu:
        compute(name, module)


def main(name="", device=""):
    # type: (str, str) -> None
    # The working folder is no part of the environment, and may hold a checkout of the same name.
    sys.path[:] = [folder for folder in sys.path if folder]
    found = describe()
    try:
        if name:
            attempt(name, device == "gpu", found)
    finally:
        with open("/proc/self/maps") as maps:
            found["loaded"] = sorted(
                {line[line.index("/") :].strip() for line in maps if ".so" in line and "/" in line}
            )
        os.write(1, ("\n" + MARK + json.dumps(found) + "\n").encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
