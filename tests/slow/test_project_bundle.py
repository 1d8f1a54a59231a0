"""A project's bundle installs beside a copy of its folder, with no network."""

import shutil

from support.homes import Home
from support.projects import commit

OFFLINE = dict.fromkeys(("https_proxy", "http_proxy"), "http://127.0.0.1:9")


def package(name):
    return {"setup.py": f"from setuptools import setup\nsetup(name='{name}', py_modules=['{name}'])", f"{name}.py": ""}


def test_the_bundle_holds_all_but_the_projects_own_files(tmp_path):
    online, offline = Home(tmp_path / "online"), Home(tmp_path / "offline")
    helper = commit(online.folder / "helper", "2024-01-01", package("helper"))
    files = {"requirements.txt": f"tqdm\n-e git+{helper.as_uri()}#egg=helper", "train.py": "import helper, paper, tqdm"}
    project = commit(online.folder / "paper", "2024-01-01", package("paper") | files)
    online("lock", "--gpu=none", "--from=paper")
    online("bundle", "--output", tmp_path / "bundle.tar")
    shutil.copytree(project, offline.folder / "copy")
    shutil.rmtree(online.folder)

    ran = offline("run", "--json", "--bundle", tmp_path / "bundle.tar", "--from=copy", **OFFLINE)
    assert ran.statuses("cpu")["project"] == "passed"
    printed = offline("exec", "paper", "--", "python", "-c", "import helper, paper; print(paper.__file__)").out
    assert printed == f"{offline.folder}/copy/paper.py\n"
