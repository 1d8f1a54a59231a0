"""api.py is lazy: a quick command loads nothing that only a slow one needs."""

import subprocess
import sys

import pytest

NEVER = ("ansible.", "ansible_runner", "rich", "psutil", "rattler", "plugin_utils.resolver", "plugin_utils.gce")


@pytest.mark.parametrize(
    ("words", "needed", "unneeded"),
    [
        (["plan", "--os", "debian12"], "planning.plan", ("facts.probe", "diagnosis.log", "importlib.metadata")),
        (["list"], "planning.installed", ("diagnosis.log", "importlib.metadata")),
        (["doctor", "--log", "-"], "diagnosis.log", ("planning.plan", "facts.probe")),
        (["exec", "absent", "--", "true"], "stacks.store", ("plugin_utils.solver", "planning.plan", "facts.probe")),
    ],
)
def test_a_quick_command_imports_only_what_it_needs(words, needed, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "dlstack", *words]
    printed = subprocess.run(command, input="", capture_output=True, text=True).stderr
    modules = [line.rpartition("|")[2].strip() for line in printed.splitlines() if line.startswith("import time:")]
    assert any(module.endswith(needed) for module in modules)
    assert [module for module in modules if any(part in module for part in (*NEVER, *unneeded))] == []
