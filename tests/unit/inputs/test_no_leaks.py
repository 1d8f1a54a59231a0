"""Paths, tokens and terminal escapes in what users hand in go no further."""

import copy

import pytest
from contract import STORED
from support.cli import dlstack
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import redacted
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import dump, read_bundled_lock, read_lock
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from dlstack.output.terminal import Terminal

LOCK = read_lock(STORED / "format-1.lock").content


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("conda", 0, "file"), "../../../f2/marker.txt"),
        (("conda", 0, "file"), "/etc/a-1-0.conda"),
        (("conda", 0, "file"), "linux-64/../../a-1-0.conda"),
        (("conda", 0, "name"), "../a"),
        (("conda", 0, "sha256"), "../../../../../a"),
        (("wheels", 0, "version"), "1/../../.."),
        (("wheels", 0, "name"), "a\n-r /etc/passwd"),
        (("wheels", 0, "url"), "https://a.invalid/a.whl\n--target /etc"),
        (("wheels", 0), None),
        (("index_options",), ["--requirement /etc/passwd"]),
        (("recipe", "python"), "3.8/../../.."),
        (("recipe", "runfiles"), [{"url": "https://a.invalid/..", "sha256": "0" * 64}]),
    ],
)
@pytest.mark.parametrize("read", [lambda folder: read_lock(folder / "dlstack.lock"), read_bundled_lock])
def test_a_row_that_dlstack_would_not_write_is_refused_though_the_lock_is_signed(tmp_path, keys, value, read):
    content = copy.deepcopy(LOCK)
    place = next(iter(content["stacks"].values()))
    for key in keys[:-1]:
        place = place[key]
    place[keys[-1]] = value
    (tmp_path / "dlstack.lock").write_text(dump(content))
    with pytest.raises(BadInput, match="cannot be used"):
        read(tmp_path)


def test_a_stacks_name_in_a_lock_is_no_path(tmp_path):
    (tmp_path / "a.lock").write_text(dump({**LOCK, "stacks": {"../a": next(iter(LOCK["stacks"].values()))}}))
    with pytest.raises(BadInput, match="a stack's name"):
        read_lock(tmp_path / "a.lock")


@pytest.mark.parametrize(
    "tail",
    [
        "p.whl?token=TokSECRET",
        "p.whl?ref=main&private_token=TokSECRET",
        "p.whl?X-Amz-Signature=TokSECRET&X-Amz-Expires=1",
        "p.whl?sv=1&sig=TokSECRET",
        "p.whl?apiKey=TokSECRET#sha256=0",
        "t/TokSECRET/p.whl",
    ],
)
def test_a_token_in_a_url_is_refused_and_masked_as_a_password_is(tmp_path, tail):
    url = f"https://files.invalid/{tail}"
    assert "TokSECRET" not in redacted(f"Failed to fetch `{url}`")
    (tmp_path / "r.txt").write_text(f"--find-links {url}")
    for asked in ({"with_": [f"p @ {url}"]}, {"with_": [url]}, {"requirements": [str(tmp_path / "r.txt")]}):
        with pytest.raises(BadInput, match="holds a token") as raised:
            request("torch", **asked)
        assert "TokSECRET" not in str(raised.value)
    assert "TokSECRET" not in dlstack("plan", "--os", "debian12", f"torch @ {url}", expect=2).err


def test_other_parameters_of_a_url_are_no_secret():
    line = "p @ https://files.invalid/p.whl?raw=true&download=1"
    assert redacted(line) == line and request("torch", with_=[line]).stacks[0].requirements


@pytest.mark.parametrize(
    ("name", "content", "code", "shown"),
    [
        ("r.txt", "torch==1.7.1\n-e ./{{7*7}}\x1b[31m<img src=x>\x1b]0;T\x07\n", 2, r"\x1b]0;T\x07"),
        ("r.txt", "torch==1.7.1\n-e ./{{7*7}}\x1b(0\x07\n", 0, r"\x1b(0\x07"),
        ("r.txt", "torch==1.7.1\n-r \x1b]0;T\x07.txt\n", 2, r"\x1b]0;T\x07"),
        ("e.yml", 'dependencies:\n- pytorch\n- pip:\n  - "-e ./\\e[31m\\e]0;T\\a\\x9b"\n', 2, r"T\x07\x9b"),
    ],
)
def test_an_escape_in_a_file_is_spelt_out(tmp_path, name, content, code, shown):
    (tmp_path / name).write_text(content)
    ran = dlstack("plan", "--os", "debian11", "--gpu", "T4", "--from", tmp_path / name, expect=code)
    assert shown in ran.out + ran.err and (ran.out + ran.err).replace("\n", "").isprintable()


def test_the_terminal_gets_no_escape_but_colours(capsys):
    Terminal().show(["\x1b[31mred\x1b[0m \x1b]0;T\x07\x1b[2J\rover\r"])
    assert capsys.readouterr().out == "red \\x1b]0;T\\x07\\x1b[2J\\x0dover\n"
