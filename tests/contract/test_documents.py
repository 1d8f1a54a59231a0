"""The JSON of each command keeps its keys, and each refusal its rule id."""

import pytest

from . import documents, frozen, plans

RULE_IDS = """
    colab colab-accelerator driver-known driver-missing driver-needs-gpu driver-runs-cuda driver-stays driver-too-new
    driver-too-old framework-stays gce-gpu gce-gpu-retired gce-image-retired gce-spot-only gce-zone glibc gpu-code
    gpu-known host-compiler kernel-too-old lock-holds module-kind no-such-build numpy obtainable old-cuda-on-ampere
    one-driver packages-resolve platform python release-known system-compiler toolkit-knows-gpu
"""


def test_the_commands_that_install_nothing(tmp_path):
    assert documents.compare("offline", tmp_path) == []


def test_every_released_rule_id_is_provoked_by_some_frozen_request():
    provoked = set()
    for cases in plans.load().values():
        for seen in cases.values():
            provoked.update(seen["json"].get("error", {}).get("rules", ()))
    for session in documents.SESSIONS:
        for shape in frozen(f"documents/{session}").values():
            provoked.update(shape["rules"])
    assert provoked == set(RULE_IDS.split())


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["hosts", "hosts[].name", "hosts[].checks[].seconds"], []),
        (["hosts"], ["hosts[].name is gone"]),
        (["hosts", "hosts[].name", "hosts[].stacks[].recipe"], ["hosts[].stacks[].recipe is new"]),
    ],
)
def test_a_lost_key_and_a_leaked_key_are_both_noticed(keys, expected):
    released = {"exit": 0, "format": 1, "rules": [], "keys": ["hosts", "hosts[].name"]}
    assert list(documents.breaches(released, {**released, "keys": keys})) == expected
