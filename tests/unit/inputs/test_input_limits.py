"""Input that is too big or too odd to be meant."""

import pytest
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request_file import read_request_file
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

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
