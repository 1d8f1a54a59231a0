"""Runs inside the Python under examination: describes it, tries one module if it is given one, and prints JSON.

That Python may be as old as 2.7, so this file travels as plain text and imports nothing of dlstack.
"""

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List

MARK = "dlstack-inspector:"


def try_torch(torch, on_gpu, found):
    # type: (Any, bool, Dict[str, Any]) -> None
    arch_flags = getattr(torch._C, "_cuda_getArchFlags", None)
    found["archs"] = (arch_flags() or "").split() if arch_flags else []
    if "numpy" in sys.modules:
        torch.zeros(1).numpy()
    if on_gpu and torch.version.cuda:
        ones = torch.ones(1, 1, 4, 4).cuda()
        torch.nn.Conv2d(1, 1, 3).cuda()(ones).sum().item()
        ones[0, 0].mm(ones[0, 0]).sum().item()


def try_torchvision(torchvision, on_gpu, found):
    # type: (Any, bool, Dict[str, Any]) -> None
    if hasattr(torchvision, "ops"):
        torch = sys.modules["torch"]
        torchvision.ops.nms(torch.zeros(1, 4), torch.zeros(1), 0.5)


def try_cupy(cupy, on_gpu, found):
    # type: (Any, bool, Dict[str, Any]) -> None
    if on_gpu:
        float((cupy.ones(4) * 2).sum())


def try_mxnet(mxnet, on_gpu, found):
    # type: (Any, bool, Dict[str, Any]) -> None
    if on_gpu:
        (mxnet.nd.ones(4, ctx=mxnet.gpu()) * 2).asnumpy()


# A package can import, and count the GPUs, and still fail at its first kernel. Any other module is only imported.
FIRST_COMPUTATIONS = {"torch": try_torch, "torchvision": try_torchvision, "cupy": try_cupy, "mxnet": try_mxnet}


def loaded_libraries():
    # type: () -> List[str]
    with open("/proc/self/maps") as maps:
        return sorted({line[line.index("/") :].strip() for line in maps if ".so" in line and "/" in line})


def main(name="", device=""):
    # type: (str, str) -> None
    # The working folder is no part of the environment, and may hold a checkout of the same name.
    sys.path[:] = [folder for folder in sys.path if folder]
    found = {"prefix": sys.prefix, "folders": sys.path}  # type: Dict[str, Any]
    found["version"] = "{}.{}.{}".format(*sys.version_info)
    try:
        if name:
            module = __import__(name)
            found["imported"] = True
            if name in FIRST_COMPUTATIONS:
                FIRST_COMPUTATIONS[name](module, device == "gpu", found)
    finally:
        found["loaded"] = loaded_libraries()
        os.write(1, ("\n" + MARK + json.dumps(found) + "\n").encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
