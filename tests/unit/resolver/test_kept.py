import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.kept import kept


@pytest.mark.parametrize("harm", [lambda file: file.write_text("x"), lambda file: file.unlink()])
@pytest.mark.parametrize("name", ["tool", "tool/bin/python"])
def test_what_was_harmed_is_made_anew_and_nothing_else(tmp_path, name, harm):
    made, file = [], tmp_path / name

    def make():
        file.parent.mkdir(parents=True, exist_ok=True)
        made.append(file.write_text("whole"))

    for _ in range(2):
        kept(tmp_path / "tool", make)
    harm(file)
    kept(tmp_path / "tool", make)
    assert (len(made), file.read_text()) == (2, "whole")
