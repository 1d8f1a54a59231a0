"""Input as people really type it, and input that is too big to be meant."""

import re

import pytest
from support import ROOT
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request_file import read_request_file
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import (
    NAMES,
)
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


@pytest.mark.parametrize(("typed", "meant"), [("gpus", "gpu"), ("spec", "specs"), ("GPU", "gpu"), ("lockd", "locked")])
def test_a_misspelt_variable_gets_a_suggestion(typed, meant):
    with pytest.raises(BadInput, match=rf"Did you mean dlstack_{meant}\?"):
        request(**{typed: "x"})


def test_a_variable_of_the_users_own_is_left_alone():
    assert request(checkout="/srv/dlstack") == request()


def test_every_variable_that_the_roles_read_is_known():
    files = [*ROOT.glob("roles/*/tasks/*.yml"), *ROOT.glob("playbooks/*.yml"), *ROOT.glob("plugins/action/*.py")]
    read = {name for file in files for name in re.findall(r"\bdlstack_(\w+)", file.read_text())}
    assert {name for name in read if not name.startswith("bench_")} <= set(NAMES)


_DOUBLING = "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(60))


@pytest.mark.parametrize(
    "content",
    [
        "a0: &a0 {x: y}\n" + _DOUBLING,
        "stacks: " + "[" * 60 + "]" * 60,
        "stacks: {" + ", ".join(f"s{n}: {{}}" for n in range(51)) + "}",
        "#" * 2**20 + "\nstacks: {}",
    ],
    ids=["aliases", "depth", "stacks", "bytes"],
)
def test_a_request_file_past_a_limit(tmp_path, content):
    (tmp_path / "dlstack.yml").write_text(content)
    with pytest.raises(BadInput, match="limit"):
        parse_request(read_request_file(tmp_path / "dlstack.yml"))


@pytest.mark.parametrize("variable", ["requirements", "from_"])
def test_requirements_past_a_limit(tmp_path, variable):
    (tmp_path / "long.txt").write_text("".join(f"p{n}\n" for n in range(100_000)))
    for level in range(30):
        (tmp_path / f"{level}.txt").write_text(f"-r {level + 1}.txt\n" * 2)
    (tmp_path / "30.txt").touch()
    for name in ("long.txt", "0.txt"):
        with pytest.raises(BadInput, match="limit"):
            request(**{variable: str(tmp_path / name)})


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


@pytest.mark.parametrize(
    ("variable", "typed", "cause"),
    [
        *((name, "~nobody-at-all/x", "~nobody-at-all") for name in ("requirements", "from", "lock", "bundle", "files")),
        ("catalog", "a\0b", "control character"),
        ("specs", "torch @ http://[", "URL that cannot be read"),
        ("with", "six @ http://[", "URL that cannot be read"),
        ("with", ["six"] * 2001, "limit"),
        ("specs", "a" * 10_001, "limit"),
        ("specs", "torch==1.7.1  # as in [lab:vars], which keeps it", "comment"),
        ("system", "swap==1.5G", "swap==1536M"),
        ("os", "ubunut22.04", "Did you mean ubuntu22.04"),
        ("profile", "colba", "Did you mean colab"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_cannot_be_meant_is_named(variable, typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_request({f"dlstack_{variable}": typed})


@pytest.mark.parametrize("variable", ["requirements", "from"])
def test_a_long_line_is_refused_but_for_its_hashes(tmp_path, variable):
    file = tmp_path / "requirements.txt"
    file.write_text("torch\nsix==1.16.0" + f" \\\n  --hash=sha256:{'0' * 64}" * 500)
    assert parse_request({f"dlstack_{variable}": str(file)}).stacks[0].extras[-1].count("--hash") == 500
    file.write_text("torch\nsix" + " " * 900_000 + "x")
    with pytest.raises(BadInput, match=r"Line 2 .* limit"):
        parse_request({f"dlstack_{variable}": str(file)})
