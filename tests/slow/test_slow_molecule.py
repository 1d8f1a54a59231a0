import os
import subprocess
import sysconfig
import venv

import pytest
from support.molecule import run_scenario, scenarios


@pytest.mark.parametrize("scenario", scenarios(slow=True))
def test_scenario(scenario):
    run_scenario(scenario)


@pytest.fixture(scope="module")
def path_with_molecule_alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("molecule")
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "molecule"], check=True)
    others = [entry for entry in os.get_exec_path() if entry != sysconfig.get_path("scripts")]
    return os.pathsep.join([str(folder / "bin"), *others])


@pytest.mark.parametrize("scenario", ["swap", "stack"])
def test_a_scenario_needs_only_molecule_installed(scenario, path_with_molecule_alone):
    run_scenario(scenario, PATH=path_with_molecule_alone)
