"""A folder of files, as an index, does not tell which Pythons each is for."""

import os
import zipfile

from support.sources import make_sdist
from support.web import Site, make_wheel

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.wheels import WheelResolver


def test_a_dependency_comes_as_source_if_its_only_wheel_is_for_a_later_python(tmp_path, monkeypatch):
    with Site(tmp_path / "index") as site:
        make_wheel(site.folder / "framework", "framework", "1.0", requires=["colours"])
        with zipfile.ZipFile(make_wheel(site.folder / "colours", "colours", "2.0"), "w") as wheel:
            metadata = "Metadata-Version: 2.1\nName: colours\nVersion: 2.0\nRequires-Python: >=3.99\n"
            wheel.writestr("colours-2.0.dist-info/METADATA", metadata)
        make_sdist(
            site.folder / "colours", "colours", {"PKG-INFO": "Metadata-Version: 2.2\nName: colours\nVersion: 1.0\n"}
        )
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", site.url)
        tools = ControllerTools(Cache(None))
        monkeypatch.setattr(tools, "build_python", lambda _series: tools.python)
        recipe = {
            "python": "3.11",
            "cuda": None,
            "pins": {},
            "wheels": ["framework"],
            "extras": [],
            "helps": [],
            "build_constraints": [],
        }
        rows = WheelResolver(recipe, [], "2.36", tools, load_catalog(), tmp_path).resolve(())
    assert [(row["version"], row.get("build")) for row in rows if row["name"] == "colours"] == [("1.0", True)]
