import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import FOLDER
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.shipped import read_shipped
from ansible_collections.dlstack.gpu.plugins.plugin_utils.userfiles.yaml_files import read_yaml


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.yml")), ids=lambda path: path.name)
def test_the_quick_reader_agrees_with_the_strict_one(path):
    assert repr(read_shipped(path)) == repr(read_yaml(path))


def test_it_agrees_on_merges_and_nulls(tmp_path):
    path = tmp_path / "a.yml"
    path.write_text("a: &a {x: 1.10, y: ~}\nb: &b {x: no, z: 'null'}\nc: {<<: [*a, *b], y: [*b], w: }\n")
    assert read_shipped(path) == read_yaml(path)
