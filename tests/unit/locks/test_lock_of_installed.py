"""A lock of an installed stack holds what is installed, or says how it differs and why."""

import copy
import json

import pytest
import yaml
from contract import STORED
from support.solving import facts, request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks import create
from ansible_collections.dlstack.gpu.plugins.plugin_utils.workflows.lock import make_lock

RECORD = json.loads((STORED / "format-1-stack.json").read_text())


@pytest.fixture
def lock(tmp_path, monkeypatch):
    def run(sources_have, by_hand=(), **variables):
        """`sources_have`: the changes that a new resolution would make to NumPy's row."""
        packages = copy.deepcopy(RECORD["lock"])
        next(row for row in packages["wheels"] if row["name"] == "numpy").update(sources_have)
        monkeypatch.setattr(create, "resolved", lambda stack, *_: {**stack, "lock": packages, "warnings": []})
        made = make_lock(
            request("torch==1.7.1", name="old", gpu="T4", **variables),
            tmp_path / "dlstack.lock",
            print,
            lambda _system: facts(stacks={"old": RECORD}),
            lambda _home, _names: {"old": {"by_hand": list(by_hand)}},
        )
        return yaml.safe_load(made.text)["stacks"]["old"], " ".join(made.warnings)

    return run


def test_packages_that_serve_older_hosts_make_a_portable_lock(lock):
    stack, warnings = lock({})
    assert (stack["wheels"], stack["needs"]["glibc"], warnings) == (RECORD["lock"]["wheels"], "2.28", "")


def test_a_package_that_needs_this_hosts_glibc_is_kept_and_named(lock):
    stack, warnings = lock({"version": "1.0", "sha256": ["0" * 64]})
    assert (stack["wheels"], stack["needs"]["glibc"]) == (RECORD["lock"]["wheels"], "2.36")
    assert "needs glibc 2.36, for numpy." in warnings


def test_another_request_names_each_difference_and_what_was_added_by_hand(lock):
    _, warnings = lock({"version": "1.0"}, by_hand=["tqdm 4.0"], with_=["six"])
    assert "another request" in warnings and ", not 1.0." in warnings and "tqdm 4.0" in warnings
