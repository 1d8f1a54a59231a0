"""A program or a notebook that used the release's Python still works."""

import sys

import click
import pytest

from dlstack import verbs
from dlstack.cli import main
from dlstack.hosts import Hosts

from .checkout import TODAY

REQUEST = {"dlstack_specs": ["python==3.12"], "dlstack_gpu": "none", "dlstack_name": "small"}


@pytest.fixture
def as_a_command():
    """The verbs that run a playbook show their progress, for which they need a command's context."""
    with click.Context(main):
        yield


def only_host(outcome):
    assert list(outcome.hosts) == ["localhost"]
    return outcome.host("localhost")


def test_plan_needs_no_context_and_returns_an_outcome():
    outcome = verbs.plan({"dlstack_os": "debian12", "dlstack_gpu": "T4", "dlstack_specs": "torch==1.7.1"}, Hosts())
    host = only_host(outcome)
    assert (outcome.exit_code, host.name, host.changed, host.error, host.held_back) == (0, "localhost", 0, None, False)
    assert host.checks == host.warnings == host.results == host.freed == []
    assert (host.found, host.switched, host.applied) == ({}, set(), set())
    assert host.plan["stacks"][0]["versions"]["torch"] == "1.7.1"
    assert set(host.as_json(acted=True)) - set(host.as_json(acted=False)) == {"changed", "checks", "warnings"}


def test_a_refusal_is_raised_with_its_exit_code_and_rules():
    with pytest.raises(Exception, match="A100") as raised:
        verbs.plan({"dlstack_os": "debian12", "dlstack_gpu": "A100", "dlstack_specs": "torch==1.4.0"}, Hosts())
    refusal = raised.value
    assert (refusal.exit_code, refusal.rules) == (3, ["gpu-code", "old-cuda-on-ampere"])
    assert refusal.suggestions[0]["command"].startswith("dlstack plan ")
    assert set(refusal.as_json()) == {"exit_code", "message", "rules", "suggestions"}


def test_hosts_are_made_from_addresses_and_inventories():
    hosts = Hosts(addresses=("me@gpu1.invalid:2222",), inventories=())
    assert Hosts().is_local and not hosts.is_local
    (variables,) = hosts.inventory().values()
    assert [variables[f"ansible_{key}"] for key in ("user", "host", "port")] == ["me", "gpu1.invalid", "2222"]
    with pytest.raises(Exception, match="not a host") as raised:
        Hosts(("two words",))
    assert raised.value.exit_code == 2


def test_list_stacks_launcher_and_clean(home, monkeypatch):
    assert [stack["name"] for stack in only_host(verbs.list_stacks(Hosts())).plan["stacks"]] == ["old"]
    assert verbs.launcher("old") == str(home / "stacks/old/current/dlstack/run")
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    (home / "cache/uv").mkdir(parents=True)
    (home / "cache/uv/file").write_text("x" * 5000)
    freed = only_host(verbs.clean(False, Hosts(), True)).freed
    assert freed and all(row["path"].startswith(str(home / "cache")) and row["bytes"] for row in freed)


@pytest.mark.usefixtures("as_a_command")
def test_run_in_check_mode(home):
    outcome = verbs.run(REQUEST, Hosts(), True)
    host = only_host(outcome)
    assert (outcome.exit_code, host.error) == (0, None)
    assert host.changed and list(host.found) == ["small"] and host.results
    assert host.as_json(acted=True)["stacks"][0]["versions"]["python"].startswith("3.12")
    assert not (home / "stacks/small").exists()


@pytest.mark.usefixtures("as_a_command")
def test_diff_verify_rollback_and_remove(home):
    assert only_host(verbs.diff(REQUEST, Hosts())).plan["stacks"][0]["name"] == "small"
    missing = verbs.verify(["small"], {"dlstack_gpu": "none"}, Hosts())
    assert missing.exit_code == only_host(missing).error["exit_code"] == 2
    assert verbs.rollback("small", Hosts()).exit_code == 2
    assert only_host(verbs.remove(["old"], Hosts())).changed
    assert not (home / "stacks/old").exists()


NOTEBOOK = """
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
shell.run_line_magic("load_ext", "dlstack")
shell.run_line_magic("dlstack", "plan --os colab --gpu T4 mxnet==1.9.1  # a comment")
shell.run_line_magic("dlstack", "restart")
print("refused:", not shell.run_cell("%dlstack plan --os colab --gpu A100 torch==1.4.0").success)
try:
    shell.run_cell_magic("dlstack", "absent", "print(1)")
except UsageError as error:
    print("cell:", error)
"""


def test_the_line_magic_and_the_cell_magic(tmp_path):
    printed = TODAY.run(sys.executable, "-c", NOTEBOOK, cwd=tmp_path, IPYTHONDIR=tmp_path).out
    assert "mxnet 1.9.1" in printed and "refused: True" in printed
    assert "%dlstack run absent" in printed.partition("cell:")[2]
