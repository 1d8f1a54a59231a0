"""tests/contract/stored/format-1.lock is what the first release wrote. It must never be made anew."""

import copy

import contract
import pytest
from support.solving import facts, plan, refusal

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.lock_file import dump, earlier_stacks, read_lock
from ansible_collections.dlstack.gpu.plugins.plugin_utils.locks.drift import broken_bounds, drift
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.addresses import indexed, without_addresses

STORED = contract.STORED / "format-1.lock"
TEXT = STORED.read_text()
LOCK = str(STORED)
T4, L4 = "1eb8", "27b8"


def test_a_lock_of_format_1_opens_whole():
    (stack,) = plan(lock=LOCK, facts=facts(T4, driver="535.104.05"))["stacks"]
    assert (stack["name"], stack["versions"]["torch"], stack["versions"]["cuda"]) == ("paper", "1.7.1", "10.2")
    assert {"torch", "torchvision", "dominate"} <= {row["name"] for row in stack["lock"]["wheels"]}
    assert all(row["sha256"] for row in (*stack["lock"]["wheels"], *stack["lock"]["conda"]))
    assert dump(read_lock(STORED).content) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_how_it_was_saved_does_not_count(tmp_path, encoding):
    (tmp_path / "lock").write_bytes(f"# ours\n{TEXT}".replace("\n", "\r\n").encode(encoding))
    assert read_lock(tmp_path / "lock").content == read_lock(STORED).content


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("name: torch, version: 1.7.1", "name: torch, version: 1.7.0"), "does not match its own sha256"),
        (TEXT.rpartition("    - {name:")[0], "cut short"),
        (TEXT.replace("format: 1", "format: 2"), "later release"),
        ("stacks: {}", "is not a lock"),
        ("", "is not a lock"),
        ("a: &a [*a]\n" + TEXT, "past the limit"),
    ],
    ids=["edited", "cut", "later", "other", "empty", "loop"],
)
def test_a_lock_that_cannot_be_trusted_is_refused(tmp_path, text, cause):
    (tmp_path / "lock").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_lock(tmp_path / "lock")


def test_only_a_lock_is_overwritten(tmp_path):
    (tmp_path / "notes").write_text("my notes")
    with pytest.raises(BadInput, match="not overwritten"):
        earlier_stacks(tmp_path / "notes")


@pytest.mark.parametrize(
    ("host", "rule", "words"),
    [
        (facts(L4, driver="535.104.05"), "gpu-code", "no code for the L4"),
        (facts(T4, driver="418.87.01"), "driver-runs-cuda", "the driver is 418.87.01"),
        (facts(T4, driver="535.104.05", glibc="2.24"), "glibc", "needs glibc 2.28"),
    ],
)
def test_a_host_that_cannot_run_the_lock_is_told_why(host, rule, words):
    refused = refusal(lock=LOCK, facts=host)
    assert (refused.rules, words in str(refused)) == ([rule], True)


def test_a_host_with_no_gpu_is_set_up_for_the_locks():
    assert [gpu["name"] for gpu in plan(lock=LOCK, facts=facts())["gpus"]] == ["T4"]


@pytest.mark.parametrize("asked", [{"specs": "torch==1.8.0"}, {"specs": "mxnet"}, {"with_": ["six"]}])
def test_what_the_lock_lacks_is_refused(asked):
    assert refusal(lock=LOCK, **asked).rules == ["lock-holds"]


def test_what_the_lock_holds_may_be_repeated():
    assert plan("torch==1.7.1", lock=LOCK, with_=["dominate"])["stacks"][0]["locked"]


def test_wheels_of_other_indexes_are_locked_by_the_indexs_name():
    recipe = {
        "pins": {"torch": {"version": "2.4.1", "from": "pytorch", "variant": "cu118"}},
        "extras": ["torchaudio==2.4.1+cu118"],
    }
    rows = [{"name": name, "url": "https://mirror.example/x.whl"} for name in indexed(recipe, load_catalog())]
    assert without_addresses({"wheels": rows}, recipe)["wheels"] == [
        {"name": "torch", "index": "pytorch"},
        {"name": "torchaudio", "index": "pytorch"},
    ]


def test_drift_names_each_package_that_differs():
    planned = plan(lock=LOCK, facts=facts())
    record = copy.deepcopy(planned["stacks"][0])

    def details(**files):
        return [row["detail"] for row in drift(planned, facts(stacks={"paper": record}), {"paper": files})]

    assert details() == []
    assert details(by_hand=["six 1.0"]) == ["changed by hand: six 1.0"]
    wheels = {row["name"]: row for row in record["lock"]["wheels"]}
    wheels["torch"]["sha256"], wheels["torchvision"]["version"] = ["0"], "0.8.1"
    assert details() == ["torch is another build of 1.7.1; torchvision is 0.8.1, not 0.8.2"]
    assert drift(planned, facts(), {}) == [{"subject": "stack paper", "detail": "not installed"}]


@pytest.mark.parametrize(
    ("package", "is_damage"), [("numpy 1.24.4", True), ("numpy 1.19.5", False), ("six 1.0", False)]
)
def test_a_change_by_hand_is_damage_only_past_the_frameworks_bounds(package, is_damage):
    assert bool(broken_bounds([package], plan("mxnet==1.9.1")["stacks"][0]["recipe"])) == is_damage


def test_a_layer_that_is_to_be_removed_is_drift():
    planned = {"layers": [{"name": "swap", "action": "remove"}, {"name": "cuda", "action": "keep"}], "stacks": []}
    assert drift(planned, facts(), {}) == [{"subject": "swap", "detail": "it is to be removed, and is still there"}]


def test_a_lock_with_a_framework_that_the_catalog_lacks_is_refused(tmp_path):
    content = copy.deepcopy(read_lock(STORED).content)
    content["stacks"]["paper"]["versions"]["flux"] = "1.0"
    content["stacks"]["paper"]["choice"]["builds"].append("flux-1.0-cpu-pypi")
    (tmp_path / "lock").write_text(dump(content))
    with pytest.raises(BadInput, match=r"has flux, .* --catalog FILE"):
        plan(lock=str(tmp_path / "lock"), facts=facts())
