import json

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.ledgers import FOLDER, ledgers


def state_of(root, text):
    (root / FOLDER).mkdir(parents=True)
    (root / FOLDER / "cuda.json").write_text(text)
    return ledgers(str(root), installed=())["cuda"]


@pytest.mark.parametrize(
    ("layer", "claims", "files", "versions"),
    [
        ({"version": "12.6"}, [], [], ["12.6"]),
        ({"version": "12.6"}, ["/usr/local/cuda", "/usr/local/cuda-11.8"], [], ["11.8", "12.6"]),
        (None, [], ["/etc/ld.so.conf.d/dlstack-cuda-12.4.conf", "/etc/profile.d/dlstack-cuda.sh"], ["12.4"]),
        (None, [], [], []),
    ],
)
def test_the_versions_that_a_ledger_holds(tmp_path, layer, claims, files, versions):
    record = {"layer": layer, "claims": claims, "files": dict.fromkeys(files, ""), "links": {}, "wanted": []}
    assert state_of(tmp_path, json.dumps(record))["versions"] == versions


def test_a_damaged_ledger_holds_nothing(tmp_path):
    assert state_of(tmp_path, '{"layer":') == {"layer": None, "intact": False, "versions": []}
