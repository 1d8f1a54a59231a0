"""-r and --from follow a requirements file's includes alike."""

import pytest
from support.solving import facts, plan, request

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


def test_a_file_counts_once_however_often_it_is_included(read):
    assert read(top="-r f0", f8="a", **{f"f{level}": f"-r f{level + 1}\n" * 50 for level in range(8)}) == ("a",)


def test_a_file_may_serve_both_as_requirements_and_as_constraints(read):
    assert read(top="-r base\n-c base", base="a<2") == ("a<2", "--constraint a<2")


def test_too_many_files_end_at_the_limit(read):
    files = {f"f{number}": "" for number in range(2001)}
    with pytest.raises(BadInput, match="more than 2,000 files"):
        read(top="".join(f"-r {name}\n" for name in files), **files)


def test_a_stack_that_has_a_files_lines_twice_keeps_its_recipe():
    (stack,) = plan("torch", facts(), with_=["a", "b"], name="old")["stacks"]
    record = {**stack, "format": 1, "lock": {}, "recipe": {**stack["recipe"], "extras": ["a", "b", "a"]}}
    (again,) = plan("torch", facts(stacks={"old": record}), with_=["a", "b"], name="old")["stacks"]
    assert again["recipe"] == record["recipe"]
