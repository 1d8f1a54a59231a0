"""What a stranger's playbook hands a role stays text, or is refused with its cause."""

import base64
import json
import re
import shlex
import subprocess

import pytest
from containers import Container
from images import image
from support import ROOT, environment

TEMPLATE = "{{ lookup('pipe', 'touch owned') }}"
HOSTILE = ['"', "$(touch owned)", TEMPLATE, "-rf", "../up"]
AWKWARD = f'-my $(touch owned) "`touch owned`" {TEMPLATE}'


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    container = Container(tmp_path_factory.mktemp("roles")).start(image("debian12"))
    yield container
    container.stop()


def outcomes(host, role, *cases):
    """Runs the role once for each set of variables, as if on a host of its own, and returns what each was told."""
    (login,) = json.loads(host.write_inventory().read_text())["all"]["children"]["containers"]["hosts"].values()
    lines = ["all:", f"  vars: {json.dumps(login)}", "  hosts:"]
    for number, variables in enumerate(cases):
        lines.append(f"    case{number}:")
        lines += [f"      {name}: {'!unsafe ' * ('{{' in str(v))}{json.dumps(v)}" for name, v in variables.items()]
    (host.folder / "cases.yml").write_text("\n".join(lines))
    told = "SAID {{ inventory_hostname }} {{ ansible_failed_result | default('ok') | to_json | b64encode }}"
    task = {"block": [{"include_role": {"name": f"dlstack.gpu.{role}"}}], "rescue": [{"meta": "noop"}]}
    play = {"hosts": "all", "gather_facts": False, "tasks": [task, {"debug": {"msg": told}}]}
    (host.folder / "play.yml").write_text(json.dumps([play]))
    command = ["ansible-playbook", "-i", "cases.yml", "play.yml"]
    env = environment(ANSIBLE_COLLECTIONS_PATH=ROOT, ANSIBLE_PIPELINING=True)
    done = subprocess.run(command, cwd=host.folder, env=env, capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
    assert not [*host.folder.rglob("owned"), *ROOT.glob("roles/**/owned")] and not host.sh("find /home -name owned")
    host.warnings = " ".join(done.stderr.split())
    said = (json.loads(base64.b64decode(text)) for _, text in sorted(re.findall(r"SAID (\w+) ([\w+/=]+)", done.stdout)))
    return [result if result == "ok" else result.get("results", [result])[0]["msg"] for result in said]


@pytest.mark.parametrize("variable", ["pytorch_name", "pytorch_version", "pytorch_with", "pytorch_requirements"])
def test_hostile_text_is_refused_as_it_was_typed(host, variable):
    for typed, said in zip(HOSTILE, outcomes(host, "pytorch", *({variable: text} for text in HOSTILE)), strict=True):
        assert typed[-6:] in said, said
    assert not host.sh("find /home -name dlstack")


@pytest.mark.parametrize(
    ("role", "variables", "cause"),
    [
        ("pytorch", {"pytorch_python": 3.10}, "Put it in quotes"),
        ("cudnn", {"cudnn_version": 9.10, "cudnn_state": "absent"}, "Put it in quotes"),
        ("swap", {"swap_path": "-rf"}, "must be a file's full path"),
        ("jupyter", {"jupyter_stacks": ["../up"]}, "cannot name a stack"),
    ],
)
def test_a_slip_is_named(host, role, variables, cause):
    assert cause in outcomes(host, role, variables)[0]


def test_a_name_like_a_roles_gets_a_warning_and_the_role_goes_on(host):
    assert outcomes(host, "swap", {"swap_stae": "absent"}) == ["ok"]
    assert "does not use the variable swap_stae. Did you mean swap_state?" in host.warnings


def test_awkward_paths_serve_for_a_real_stack(host):
    (host.folder / AWKWARD).write_text("six==1.15.0\n")
    request = {"dlstack_specs": "python==3.12", "dlstack_gpu": "none", "dlstack_name": "paper", "dlstack_verify": False}
    paths = {"dlstack_requirements": AWKWARD, "dlstack_home": "~/my {{ 6 * 7 }}", "dlstack_cache": f"~/{AWKWARD}"}
    assert outcomes(host, "stack", request | paths) == ["ok"]
    python = "'my {{ 6 * 7 }}'/stacks/paper/current/dlstack/run python"
    assert host.sh(f"{python} -c 'import six; print(six.__version__)'", "tester") == "1.15.0\n"
    assert "wheels" in host.sh(f"ls -- {shlex.quote(AWKWARD)}", "tester")

    assert outcomes(host, "jupyter", {"jupyter_stacks": "papre", "dlstack_home": paths["dlstack_home"]}) == ["ok"]
    assert "Did you mean paper?" in host.warnings
