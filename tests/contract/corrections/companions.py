"""The release knew CuPy only as a part of Chainer, and xformers only as an ordinary package.

tests/unit/solver/test_frameworks.py holds the stacks that it installed unchanged.
"""

_CUPY_ALONE = "--os debian12 --gpu T4 cupy"
_XFORMERS = "--os debian12 --gpu T4 torch==2.4.1 cuda==11.8 --with xformers==0.0.28+cu118"


def is_meant(request, path, released, today):
    if request == _CUPY_ALONE:
        return path.startswith(("json.stacks[0].", "stored.stacks[0].")) and not path.endswith((".name", ".command"))
    if request != _XFORMERS:
        return False
    if path.endswith(".choice.builds"):
        return today == [*released, "xformers-0.0.28-cu118-pytorch"]
    return ".notes." in path or (path.endswith(".xformers") and released == "(absent)")
