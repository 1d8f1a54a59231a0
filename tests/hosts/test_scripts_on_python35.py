"""The probe, the survey, the doctor's collector and repairs, and health on a host with only Python 3.5."""

import shlex

import pytest
from containers import Container
from images import image

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.doctor import collect
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.gpu_state import gpu_states
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.survey import survey
from ansible_collections.dlstack.gpu.plugins.module_utils.health import on_gpus, ranks
from ansible_collections.dlstack.gpu.plugins.module_utils.repairs.packages import change_packages
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.gpu_users import known_gpu_users
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.software import HARNESS, ROLES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.host.questions import python_questions
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts import scripts
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import texts_of


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    container = Container(tmp_path_factory.mktemp("old")).start(image("old-host"))
    yield container
    container.stop()


def ask(host, function, *arguments):
    answer = scripts.answer(host.sh(shlex.join(["python3", "-I", "-B", "-c", scripts.program(function, *arguments)])))
    assert answer["version"] == [3, 5]
    return answer["value"]


def test_the_probe(host):
    facts = ask(host, probe, "", "/", True)
    assert (facts["os"]["id"], facts["system"]["container"], facts["system"]["apt"]) == ("debian11", True, True)


def test_the_survey(host):
    answers = ask(host, survey, {"disk": ["/no/such"], "swap": "/etc/passwd", "signing": True})
    assert (answers["disk"]["/no/such"]["mount"], answers["swap"]["file"]) == ("/", "other")
    assert answers["signing"] == {"enrolled": False, "has_shim": False}


def test_the_survey_names_a_job_that_holds_a_gpu(host):
    job = host.sh("exec 3> /dev/nvidia0; sleep 600 > /dev/null 2>&1 & echo $!").strip()
    users = ask(host, survey, {"gpu_users": known_gpu_users(None)})["gpu_users"]
    host.sh(f"kill {job}; rm /dev/nvidia0")
    assert users == {"jobs": [f"sleep (process {job})"], "residents": [], "services": []}


def test_the_doctors_collector(host):
    source = "Types: deb\nURIs: file:/compute/x\nSuites: /\nSigned-By: /usr/share/keyrings/debian-archive-keyring.gpg\n"
    host.sh("cat > /etc/apt/sources.list.d/made.sources", stdin=source.encode())
    details = ask(host, collect, python_questions("python3", load_catalog()))
    assert details["python"]["version"].startswith("3.5.")
    (entry,) = (entry for entry in details["apt"]["entries"] if entry["file"].endswith("made.sources"))
    # Debian 11's archive key.
    assert "73A4F27B8DD47936" in entry["keys"]


def test_health_reads_and_runs_its_programs(host):
    assert ask(host, gpu_states, "/no/such")["error"].startswith("nvidia-smi: ")
    files = texts_of(ROLES / name for name in (*HARNESS, "nvidia_driver/files/check_driver.py"))
    files["context.json"] = '{"versions": {"driver": ""}, "gpus": [], "no_gpu": null, "require_gpu": false}'
    (ran,) = ask(host, on_gpus.known_answer, files, ["GPU-0"], 60)
    assert ran["failure"] is None and "libcuda.so.1" in ran["results"][-1]["detail"]
    assert ask(host, ranks.interface_towards, "127.0.0.1") == "lo"


def test_a_repair_records_the_packages_and_stops_at_a_step_that_fails(host):
    host.sh("mkdir -p /tmp/site/six-1.0.dist-info && echo 'Version: 1.0' > /tmp/site/six-1.0.dist-info/METADATA")
    commands = ["rm -r /tmp/site/six-1.0.dist-info", "ls /no/such", "touch /tmp/went-on"]
    repair = {"commands": commands, "installers": None, "folders": ["/tmp/site"], "record": "/tmp/record"}
    changed = ask(host, change_packages, repair, [], {})
    assert changed["after"]["wheels"] == {} and "/no/such" in changed["failure"]
    assert host.sh("cat /tmp/record/requirements.txt; test ! -e /tmp/went-on").strip() == "six==1.0"
