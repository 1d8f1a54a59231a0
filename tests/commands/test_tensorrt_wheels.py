"""The SPEC tensorrt: the real front end and bindings from PyPI, and the libraries from a stand-in of NVIDIA's index."""

import hashlib

import pytest
from support.solving import plan
from support.web import make_wheel

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Unavailable
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.wheels import WheelResolver


def resolve(work):
    (stack,) = plan("tensorrt==10.16.1 cuda==12.9", gpu="T4")["stacks"]
    return WheelResolver(
        {**stack["recipe"], "wheels": []}, [], "2.36", ControllerTools(Cache(None)), load_catalog(), work
    ).resolve([])


@pytest.fixture(autouse=True)
def _index(site, monkeypatch):
    monkeypatch.setenv("DLSTACK_NVIDIA_INDEX", site.url)


def test_the_libraries_are_locked_by_hash_and_the_index_is_asked_for_nothing_else(site, tmp_path):
    name = "tensorrt-cu12-libs"
    make_wheel(site.folder / name, name, "10.16.1.11", tag="py3-none-win_amd64")
    wheel = make_wheel(site.folder / name, name, "10.16.1.11", tag="py3-none-manylinux_2_28_x86_64")
    rows = {row["name"]: row for row in resolve(tmp_path)}
    assert rows[name]["sha256"] == [hashlib.sha256(wheel.read_bytes()).hexdigest()]
    assert rows["tensorrt-cu12"]["sha256"] and rows["tensorrt-cu12-bindings"]["version"] == "10.16.1.11"
    assert all(path.startswith(f"/{name}/") for path, _ in site.requests)


def test_an_index_that_does_not_answer_is_named(tmp_path):
    with pytest.raises(Unavailable, match="DLSTACK_NVIDIA_INDEX"):
        resolve(tmp_path)
