"""The real gcloud and a mock cloud: what goes wrong, and the other ways in."""

import json
import socket
import subprocess

import pytest
from support import ROOT, environment
from support.gce.cloud import CENTRAL, Cloud
from support.gce.guest import Guest
from support.jupyter import wait_until

CREATE = ("gce", "create", "trainer", "python==3.12")


@pytest.fixture
def cloud(tmp_path):
    made = Cloud(tmp_path)
    yield made
    made.check_against_reference()


@pytest.fixture
def guest(cloud):
    container = Guest(cloud)
    yield container.boot("debian12-sudo")
    container.stop()


def whoami(cloud, *flags, **options):
    return cloud.dlstack("gce", "ssh", "trainer", *flags, "--", "whoami", **options)


@pytest.mark.parametrize(("answer", "said"), [("n\n", "Nothing was changed"), ("", "add --yes")])
def test_nothing_is_created_without_a_yes(cloud, answer, said):
    assert said in cloud.dlstack(*CREATE, stdin=answer, expect=2).err
    assert cloud.changes() == []


def test_a_package_that_cannot_be_resolved_costs_nothing(cloud):
    assert "No VM was created" in cloud.dlstack(*CREATE, "--with", "six>=999", "--yes", expect=3).err
    assert cloud.changes() == []


def test_a_region_that_is_sold_out(cloud):
    cloud.set(sold_out=CENTRAL)
    ran = cloud.dlstack(*CREATE, "--yes", expect=1)
    assert "is in stock in us-central1-a, us-central1-b or us-central1-c" in ran.err
    assert len(cloud.orders()) == 3 and "Nothing of dlstack's is running" in ran.out


@pytest.mark.parametrize(
    ("refusal", "fix"),
    [
        ([401, "Request had invalid authentication credentials.", "authError"], "gcloud auth login"),
        (
            [403, "Compute Engine API has not been used in project lab-1 before.", "accessNotConfigured"],
            "gcloud services enable compute.googleapis.com --project=lab-1",
        ),
    ],
)
def test_a_cloud_that_refuses_is_never_taken_for_an_empty_one(cloud, refusal, fix):
    cloud.set(refusal=refusal)
    ran = cloud.dlstack("gce", "list", expect=1)
    assert fix in ran.err and "may be billing" in ran.out


def test_other_peoples_vms_are_left_alone(cloud):
    cloud.add_strangers_vm("trainer")
    for verb in (["create", "--yes"], ["start"], ["stop"], ["delete", "--yes"], ["ssh"]):
        assert "leaves it alone" in cloud.dlstack("gce", *verb, "trainer", expect=2).err
    assert json.loads(cloud.dlstack("gce", "list", "--json").out)["vms"] == []
    assert cloud.changes() == []


def test_a_vm_of_another_shape_is_not_taken_over(cloud):
    cloud.create(gpu="A100", count=2)
    assert "exists, and has the machine type a2-highgpu-2g" in cloud.dlstack(*CREATE, "--yes", expect=2).err
    assert len(cloud.changes()) == 1


def test_a_vm_that_is_gone_has_no_say_in_the_next_ones_project(cloud):
    cloud.create()
    cloud.set(vms=[], disks=[], projects=["lab-1", "lab-2"])
    assert "lab-2, us-central1-a" in cloud.dlstack(*CREATE, expect=2, CLOUDSDK_CORE_PROJECT="lab-2").err


@pytest.mark.parametrize(("asked", "limit"), [({"spot": True}, "2h"), ({"count": 8}, "never")])
def test_an_a3_stops_and_takes_a_new_limit_but_may_find_no_stock(cloud, asked, limit):
    cloud.create(gpu="H100", **asked)
    stopped = cloud.dlstack("gce", "stop", "trainer")
    assert "local SSDs of trainer were emptied" in stopped.err and "disk bills even while it is stopped" in stopped.out
    cloud.set(sold_out=CENTRAL)
    assert "The disk is safe" in cloud.dlstack("gce", "start", "trainer", "--stop-after", limit, expect=1).err
    (vm,) = cloud["vms"]
    assert vm["scheduling"].get("maxRunDuration") == {"2h": {"seconds": "7200"}, "never": None}[limit]
    assert (vm["scheduling"].get("provisioningModel") == "SPOT") == ("spot" in asked)


def test_an_interrupted_create_shows_what_bills_and_the_same_command_goes_on(cloud, guest):
    host_key, words = cloud["host_key"], (*CREATE, "--yes", "--no-jupyter")
    cloud.set(host_key=None)  # It is still booting.
    with cloud.background(*words) as running:
        wait_until(lambda: cloud["vms"])
        assert running.interrupt() == 130
    assert "Still billing" in running.said and "dlstack gce stop trainer" in running.said

    cloud.set(host_key=host_key)
    assert cloud.dlstack(*words, "--json").statuses("cpu")["python"] == "passed"
    assert len(cloud.orders()) == 1
    assert cloud.dlstack("list", "--host", "trainer").out.startswith("python-3.12")

    cloud.dlstack("gce", "stop", "trainer")
    assert "dlstack gce start trainer" in cloud.dlstack("list", "--host", "trainer", expect=2).err
    guest.sh("rm .local/share/dlstack/stacks/*/current/lib/python3.12/site-packages/numpy/__init__.py", "tester")
    guest.power_cycle()
    started = cloud.dlstack("gce", "start", "trainer", "--no-jupyter")
    assert "Repaired" in started.out and "failed" not in started.out


def test_a_locked_vm_keeps_to_its_lock_from_any_folder(cloud, guest, tmp_path):
    cloud.dlstack("lock", "--os", "debian12", "--gpu", "none", "python==3.12", "--with", "six==1.15.0", cwd=tmp_path)
    cloud.dlstack("gce", "create", "trainer", "--gpu", "none", "--locked", "--yes", "--no-jupyter", cwd=tmp_path)
    python = ".local/share/dlstack/stacks/*/current/dlstack/run python"
    assert guest.sh(f"{python} -c 'import six; print(six.__version__)'", "tester") == "1.15.0\n"
    assert "matches" in cloud.dlstack("diff", "-i", ROOT / "inventories/gce", cwd=cloud.folder).out


def test_ssh_forwards_a_port(cloud, guest):
    """The guest shares this machine's loopback, so it can read its own sshd's greeting through the tunnel."""
    cloud.create()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    greeting = f"bash -c 'head -c 7 < /dev/tcp/127.0.0.1/{port}'"
    assert cloud.dlstack("gce", "ssh", "trainer", "-L", f"{port}:{guest.ip}:22", "--", greeting).out == "SSH-2.0"


def test_os_login_names_the_account(cloud, guest):
    cloud.set(metadata={"enable-oslogin": "TRUE"}, os_login_user="me_example_com")
    guest.sh("useradd --create-home --password '*' me_example_com")
    cloud.create()
    assert whoami(cloud).out == "me_example_com\n"


def test_a_vm_without_an_address_is_reached_through_iap(cloud, guest):
    cloud.create(no_address=True)
    assert not cloud["vms"][0]["networkInterfaces"][0].get("accessConfigs")
    with guest.relay():
        assert whoami(cloud).out == "tester\n"
        assert "There are no stacks" in cloud.dlstack("list", "--host", "trainer").out


def test_another_computer_adds_its_key_and_is_the_same_user(cloud, guest, tmp_path):
    cloud.create()
    assert whoami(cloud, XDG_STATE_HOME=tmp_path / "laptop", LOGNAME="other").out == "tester\n"
    assert whoami(cloud).out == "tester\n"


def test_a_host_with_another_key_than_the_vm_published_is_refused(cloud, guest):
    cloud.set(host_key=guest.key.with_suffix(".pub").read_text())
    cloud.create()
    assert "does not have the host key of trainer" in whoami(cloud, "--ssh-timeout=1", expect=1).err


def test_an_old_image_has_its_first_host_key_pinned(cloud, guest):
    cloud.set(host_key=None, old_images=["debian-9-stretch-v20220621"])
    cloud.create(image="debian-9-stretch-v20220621")
    assert "is now pinned" in whoami(cloud, "--ssh-timeout=1").err
    guest.sh("rm /etc/ssh/ssh_host_*; ssh-keygen -A")
    guest.power_cycle()
    cloud.preempt()
    assert "does not have the host key" in cloud.dlstack("gce", "start", "trainer", "--ssh-timeout=1", expect=1).err


def test_the_role_alone_is_idempotent_and_fills_the_inventory(cloud, guest):
    def run(*command):
        done = subprocess.run(command, cwd=ROOT, env=environment(**cloud.env), input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    role = ("ansible-playbook", "playbooks/gce_vm.yml", "-e", "gce_vm_name=trainer dlstack_specs=torch==1.7.1")
    assert "changed=1" in run(*role, "--check") and cloud.changes() == []
    assert "changed=1" in run(*role)
    assert "changed=0" in run(*role)
    host = json.loads(run("ansible-inventory", "--host", "trainer"))
    assert guest.ip in str(host["ansible_host"]) and "torch==1.7.1" in str(host["dlstack_specs"])
    assert "changed=1" in run(*role, "-e", "gce_vm_state=absent") and cloud["vms"] == []
