import os
import sysconfig
from pathlib import Path

import pytest
from support.molecule import attempt_scenario, run_scenario, scenarios


@pytest.mark.parametrize("scenario", scenarios(slow=False))
def test_scenario(scenario):
    run_scenario(scenario)


def test_a_machine_without_podman_is_told_what_to_install(tmp_path):
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("podman", "mmdebstrap"):
            (tmp_path / program.name).symlink_to(program)
    path = os.pathsep.join([sysconfig.get_path("scripts"), str(tmp_path)])
    done = attempt_scenario("swap", PATH=path, DLSTACK_TEST_IMAGE="")
    assert done.returncode and "sudo apt install podman mmdebstrap" in done.stdout
    assert "Traceback" not in done.stdout
