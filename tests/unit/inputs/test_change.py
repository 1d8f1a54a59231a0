import shlex

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.change import changed_request, parse_change
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stored_command import command_of, variables_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


def changed(arguments, add=(), drop=(), in_files=()):
    saved, catalog = variables_of(f"dlstack run {arguments}"), load_catalog()
    lock = {"wheels": [{"name": "pillow"}], "conda": []}
    record = {"name": "s", "recipe": {"extras": [*saved.get("dlstack_with", ()), *in_files]}, "lock": lock}
    change = parse_change({"dlstack_stack_names": ["s"], "dlstack_add": [*add], "dlstack_drop": [*drop]}, catalog)
    return " ".join(shlex.split(command_of(changed_request(saved, change, record, catalog)))[2:])


@pytest.mark.parametrize(
    ("saved", "change", "wanted"),
    [
        ("--system driver torch", {"add": ["six"]}, "--system driver --with six torch"),
        ("--with six==1 --with a torch", {"add": ["Six>=2"]}, "--with a --with Six>=2 torch"),
        ("--with six==1 torch", {"add": ["six"]}, "--with six==1 torch"),
        ("--with six==1 --with a torch", {"add": ["six==1"]}, "--with six==1 --with a torch"),
        ("torch", {"add": ["torchaudio"]}, "--name s torch torchaudio"),
        ("torch jupyter", {"drop": ["jupyterlab"]}, "--name s torch"),
        ("--with a_b[c]>1 torch", {"drop": ["A.b"]}, "torch"),
        ("--with git+https://git.invalid/x/tool.git@v1 torch", {"drop": ["tool"]}, "torch"),
        ("-r /r.txt torch", {"drop": ["a"], "in_files": ["a==1"]}, "-r /r.txt --without a torch"),
        ("-r /r.txt torch", {"add": ["a==2"], "in_files": ["a==1"]}, "-r /r.txt --with a==2 --without a torch"),
        ("-r /r.txt --without a torch", {"add": ["a"]}, "--without a -r /r.txt --with a torch"),
    ],
)
def test_the_saved_request(saved, change, wanted):
    assert changed(saved, **change) == wanted


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"drop": ["pillow"]}, "only because the rest needs it"),
        ({"drop": ["einop"]}, "Did you mean einops"),
        ({"drop": ["other"]}, "pip uninstall other"),
        ({"drop": ["pytorch"]}, "no SPEC"),
        ({"add": ["six"], "drop": ["six"]}, "both added and dropped"),
        ({}, "Name one stack"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(BadInput, match=message):
        changed("--with einops torch", **change)


def test_a_command_is_written_as_it_is_read():
    command = (
        "dlstack run --gpu 'RTX 4090' --system-source driver=distro -r /a --smoke 'a \"b\" $c' --force --port torch"
    )
    assert variables_of(command_of(variables_of(command))) == variables_of(command)


@pytest.mark.parametrize("flag", ["dlstack_requirements", "dlstack_from"])
def test_without_leaves_out_the_lines_of_files_alone(tmp_path, flag):
    (tmp_path / "r.txt").write_text("torch\nA_b==1\nc\n")
    asked = {flag: str(tmp_path / "r.txt"), "dlstack_without": ["a.B"], "dlstack_with": ["a-b==2"]}
    (stack,) = parse_request(asked).stacks
    assert [line for line in stack.extras if line != "torch"] == ["a-b==2", "c"]
