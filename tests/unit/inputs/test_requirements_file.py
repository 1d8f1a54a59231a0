"""-r and --from follow a requirements file's includes alike."""

import pytest
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


@pytest.fixture(params=["requirements", "from_"])
def read(request, tmp_path):
    def lines(**files):
        for name, content in files.items():
            (tmp_path / name).write_text(content)
        return _lines(request.param, tmp_path / "top")

    return lines


def _lines(variable, path):
    return request("torch", **{variable: str(path)}).stacks[0].file_lines


def test_all_that_a_constraints_file_includes_is_a_constraint(read):
    lines = read(top="-c caps\n--requirement=more", caps="-r deeper\n-i https://a.invalid", deeper="a<2", more="b")
    assert lines == ("--constraint a<2", "--index-url https://a.invalid", "b")


def test_a_mistake_is_placed_in_every_file_on_the_way_to_it(read):
    with pytest.raises(BadInput, match=r"top, line 2: \S+/more, line 3: 'not one!'"):
        read(top="a\n-r more", more="# b\n\nnot one!")


def test_the_first_mistake_is_the_one_that_is_named(read):
    with pytest.raises(BadInput, match="line 1"):
        read(top="not one!\n-r missing")


@pytest.mark.parametrize("option", ["", "-r", "-c", "-i", "-f"])
def test_a_password_is_refused_and_not_repeated(read, option):
    with pytest.raises(BadInput, match="URL") as raised:
        read(top=f"{option} https://me:s3cret@a.invalid/x.whl")
    assert "s3cret" not in str(raised.value)


def test_includes_that_multiply_end_at_a_limit_though_they_ask_for_nothing(read):
    with pytest.raises(BadInput, match="limit"):
        read(top="-r f0", f8="", **{f"f{level}": f"-r f{level + 1}\n" * 50 for level in range(8)})
