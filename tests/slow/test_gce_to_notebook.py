"""From no machine to a notebook, and back: the real gcloud, a mock cloud, and a container as the VM. In order."""

import json
import re
import socket
import subprocess
from pathlib import Path

import psutil
import pytest
from support import ROOT, environment
from support.gce.api import last
from support.gce.cloud import Cloud
from support.gce.guest import Guest
from support.jupyter import chromium, get, new_notebook, run_cell
from support.projects import write

LAB = ".local/share/dlstack/jupyter"


@pytest.fixture(scope="module")
def cloud(tmp_path_factory):
    made = Cloud(tmp_path_factory.mktemp("gce"))
    yield made
    made.check_against_reference()


@pytest.fixture(scope="module")
def guest(cloud):
    container = Guest(cloud)
    yield container.boot("debian12-sudo")
    container.stop()


@pytest.fixture(scope="module")
def tunnel(cloud, guest):
    browser = cloud.folder / "browser"
    browser.write_text('#!/bin/sh\necho "$@" > "$0.arguments"\n')
    browser.chmod(0o755)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with cloud.background("jupyter", "trainer", "--port", port, BROWSER=browser) as running:
        yield running


def test_create_goes_to_the_next_zone_on_a_stock_out_and_sets_the_vm_up(cloud, guest):
    cloud.set(sold_out=["us-central1-a"])
    words = "gce create trainer --gpu L4 --spot --zone us-central1-a python==3.12 --name small --json"
    project = write(cloud.folder / "paper", {"paper/__init__.py": "A = 1"})
    ran = cloud.dlstack(*words.split(), "--from", project, stdin="y\n")
    assert "g2-standard-8, 1 x L4" in ran.err and "itself 8h after each start" in ran.err
    assert "None was to be had in us-central1-a, so trainer is in us-central1-b." in ran.err
    assert "bills for a GPU, but shows none" in ran.err
    assert ran.statuses("cpu").items() >= {"jupyter-kernel": "passed", "project": "passed"}.items()
    assert guest.sh("cat .local/share/dlstack/projects/small/paper/__init__.py", "tester") == "A = 1"
    (billing,) = json.loads(ran.out)["vms"]
    assert billing["running"] and billing["stops_at"] and billing["disks"] == [{"name": "trainer", "size_gb": 100}]

    # Nothing else was asked of the cloud: no firewall rule, and no key for the whole project.
    _, order = cloud.changes()
    assert last(order["body"]["machineType"]) == "g2-standard-8"
    assert order["body"]["labels"] == {"managed-by": "dlstack"}
    assert order["body"]["scheduling"] == {
        "automaticRestart": False,
        "instanceTerminationAction": "STOP",
        "maxRunDuration": {"seconds": "28800"},
        "onHostMaintenance": "TERMINATE",
        "preemptible": True,
        "provisioningModel": "SPOT",
    }


def test_the_plain_playbook_finds_the_vm_and_its_request(cloud):
    command = ["ansible-playbook", "playbooks/gce.yml", "--check"]
    done = subprocess.run(command, cwd=ROOT, env=environment(**cloud.env), input="", capture_output=True, text=True)
    assert re.search(r"trainer +: ok=\d+ +changed=0 +unreachable=0 +failed=0", done.stdout), done.stdout + done.stderr


def test_chromium_runs_a_cell_with_the_token_and_is_refused_without(cloud, tunnel):
    url = tunnel.url()
    assert [get(url, "/api/contents", token)[0] for token in ("", "wrong", None)] == [403, 403, 200]
    with chromium() as page:
        page.goto(url.partition("?")[0])
        assert "/login" in page.url
        page.goto((cloud.folder / "browser.arguments").read_text().strip())
        new_notebook(page, "small")
        output = run_cell(
            page, "import os, matplotlib.pyplot as plt; plt.plot([1, 4]); print(os.environ['DLSTACK_STACK'])"
        )
        output.locator("img[src^='data:image/png']").wait_for()
        assert output.inner_text().strip() == "small"


def test_the_server_is_private_and_its_token_is_nowhere_else(cloud, guest, tunnel):
    token = tunnel.url().partition("token=")[2]
    assert guest.sh(f"stat -c '%a %U' {LAB}/token; cat {LAB}/token", "tester") == f"600 tester\n{token}"
    (server,) = (p for p in psutil.process_iter(["cmdline"]) if guest.holds(p) and "serve.py" in str(p.info["cmdline"]))
    assert server.uids().real == int(guest.sh("id -u tester"))
    assert {link.laddr.ip for link in server.net_connections()} == {"127.0.0.1"}
    assert not [p for p in psutil.process_iter(["cmdline"]) if token in str(p.info["cmdline"])]

    search = "grep -rlsFf - --exclude-dir=stacks --exclude-dir=cache --exclude-dir=tools ~tester /tmp /var/log || true"
    assert guest.sh(search, stdin=token.encode()) == f"/home/tester/{LAB}/token\n"
    files = (path for path in Path(cloud.env["XDG_STATE_HOME"]).rglob("*") if path.is_file())
    assert {(path.suffix, path.stat().st_mode & 0o777) for path in files if token in path.read_text()} <= {
        (".html", 0o600)
    }


def test_after_a_preemption_start_follows_the_vm_and_the_tunnel_comes_back(cloud, guest, tunnel):
    url = tunnel.url()
    cloud.preempt()
    guest.power_cycle()
    tunnel.says("The link is down")

    started = cloud.dlstack("gce", "start", "trainer")
    assert re.search(r"jupyter-kernel +passed", started.out) and guest.ip in started.out
    tunnel.says("Connected again")  # the fixture fixes the port
    assert get(url, "/api/status")[0] == 200


def test_stop_ends_the_server_and_its_tunnel(cloud, guest, tunnel):
    assert "JupyterLab is stopped" in cloud.dlstack("jupyter", "trainer", "--stop").out
    assert tunnel.ends() == 0 and "dlstack gce stop trainer" in tunnel.said
    assert guest.attempt("pgrep -f 'serve[.]py|ipykernel[_]launcher'").stdout == ""


def test_delete_leaves_nothing_billing(cloud):
    assert "Nothing of dlstack's is running or billing" in cloud.dlstack("gce", "delete", "trainer", "--yes").out
    assert cloud["vms"] == cloud["disks"] == [] and not list(cloud.records.glob("trainer*"))
