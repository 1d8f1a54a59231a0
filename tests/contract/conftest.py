import shutil

import pytest

from . import STORED


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home whose one stack, `old`, has the released record and nothing else."""
    monkeypatch.setenv("DLSTACK_HOME", str(tmp_path))
    generation = tmp_path / "stacks/old/g-0123abcd"
    (generation / "dlstack").mkdir(parents=True)
    shutil.copy(STORED / "format-1-stack.json", generation / "dlstack/stack.json")
    (generation / "dlstack/run").touch()
    generation.with_name("current").symlink_to(generation.name)
    return tmp_path
