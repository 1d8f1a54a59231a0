"""SPECs as people really type them."""

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


@pytest.mark.parametrize(
    "typed",
    [
        ["PyTorch", "2.4.1", "CUDA", "11.8"],
        ["torch", "==", "2.4.1", "cu118"],
        "torch==2.4.1 cuda==11.8",
        "torch 2.4.1, CUDA 11.8",
        "torch==2.4.1,cuda==11.8",
    ],
)
def test_specs_that_are_split_or_run_together(typed):
    (stack,) = parse_request({"dlstack_specs": typed}).stacks
    assert list(map(str, stack.specs)) == ["torch==2.4.1", "cuda==11.8"]


def test_a_range_keeps_its_comma():
    assert str(parse_request({"dlstack_specs": "torch>=2, <2.4"}).stacks[0].specs[0]) == "torch<2.4,>=2"


@pytest.mark.parametrize("typed", ["11.8", "v11.8", "cu118", "CU118", "CUDA 11.8", "cuda-11.8", "== 11.8"])
def test_a_version_variable_as_people_write_it(typed):
    (stack,) = parse_request({"dlstack_specs": {"torch": "PyTorch 2.4.1", "cuda": typed}}).stacks
    assert list(map(str, stack.specs)) == ["torch==2.4.1", "cuda==11.8"]


@pytest.mark.parametrize("typed", ["latest", "cu118", "mxnet", "-rf"])
def test_a_version_variable_that_holds_no_version_of_its_own(typed):
    with pytest.raises(BadInput, match=f"'{typed}' is not a version of torch"):
        parse_request({"dlstack_specs": {"torch": typed}})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cu12", "cuda==12"),
        ("cu92", "cuda==9.2"),
        ("cuda118", "cuda==11.8"),
        ("cuda9", "cuda==9"),
        ("py310", "python==3.10"),
        ("Python38", "python==3.8"),
        ("python3", "python==3"),
        (["torch>=2", "<2.4"], "torch<2.4,>=2"),
        ([{"python": "3.10"}], "python==3.10"),
    ],
    ids=str,
)
def test_other_usual_spellings(typed, meant):
    assert list(map(str, parse_request({"dlstack_specs": typed}).stacks[0].specs)) == [meant]


@pytest.mark.parametrize("typed", ["swap 8G", "swap=8gb", "Swap == 8 GiB", ["swap", "8G"]], ids=str)
def test_a_swap_size_as_people_write_it(typed):
    assert list(map(str, parse_request({"dlstack_system": typed}).system)) == ["swap==8G"]
