import json

import pytest
from support.solving import plan, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import code_for
from ansible_collections.dlstack.gpu.plugins.plugin_utils.solver.known_faults import faults_of, gpus_showing

CATALOG = load_catalog()
SOUND = {"builds": ["torch==2.4.1"], "summary": "It fails.", "source": "https://example.org/1"}


def written(tmp_path, content):
    (tmp_path / "mine.yml").write_text(json.dumps(content))
    return str(tmp_path / "mine.yml")


@pytest.mark.parametrize("fault", CATALOG.known_faults(), ids=lambda fault: fault.id)
def test_each_fault_has_an_address_and_a_build_with_code_for_a_gpu_that_shows_it(fault):
    assert fault.source.startswith("https://")
    capabilities = {CATALOG.gpus[name].capability for name in gpus_showing(fault, CATALOG.gpus.values())}
    newest = {name: CATALOG.builds[name][-1].version for name, known in CATALOG.companions.items() if known.optional}
    assert any(
        faults_of({**newest, name: build.version, "cuda": build.cuda, "cudnn": build.cudnn or ""}, build.conda, [fault])
        for name in CATALOG.frameworks
        for build in CATALOG.builds[name]
        if any(code_for(capability, build.archs) for capability in capabilities)
    )


def test_a_users_file_changes_a_shipped_entry(tmp_path):
    mine = written(tmp_path, {"known_faults": {"cudnn-on-kepler": {"fatal": False}}})
    assert versions("torch", gpu="K80", catalog=mine)["torch"] == "2.6.0"


def test_a_users_source_may_be_listed_at_the_top_of_the_file(tmp_path):
    mine = written(tmp_path, {"sources": {"wiki": "our wiki"}, "known_faults": {"ours": {**SOUND, "source": ["wiki"]}}})
    (stack,) = plan("torch==2.4.1", gpu="T4", catalog=mine)["stacks"]
    assert stack["known_faults"][0]["source"] == "our wiki"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"source": None}, "needs source"),
        ({"summary": ""}, "summary cannot be ''"),
        ({"builds": None}, "needs builds"),
        ({"builds": []}, "needs builds"),
        ({"builds": ["toch==2.4.1"]}, "Did you mean torch"),
        ({"builds": ["torch===nightly"]}, "cannot be 'torch===nightly'"),
        ({"builds": ["torch @ https://example.org/a.whl"]}, "builds cannot be"),
        ({"capability": "turing"}, "cannot be 'turing'"),
        ({"gpus": ["RTX4090"]}, "Did you mean RTX 4090"),
        ({"fatal": "very"}, "true or false"),
        ({"fatal": True, "conditional": True}, "cannot be fatal"),
        ({"mended_by_cuda": "99.0"}, "needs an entry under cuda"),
        ({"gpu": "T4"}, "Did you mean gpus"),
    ],
)
def test_a_bad_entry_is_named(tmp_path, change, message):
    with pytest.raises(BadInput, match=rf"mine\.yml.*known_faults\.ours.*{message}"):
        load_catalog((written(tmp_path, {"known_faults": {"ours": {**SOUND, **change}}}),))
