"""The decisions around a VM that need no cloud."""

import json
import shlex
import subprocess
from dataclasses import replace

import pytest
from support.cli import dlstack

from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce import keys
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.billing import Bill
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.faults import cloud_error
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.instances import Instance, named
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import Record, VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.vm import zones_to_try
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.ssh import ssh_arguments
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, Refusal
from dlstack.gce.bill import bill_lines
from dlstack.hosts import Hosts

UP = Record("trainer", "lab-1", "us-central1-a", "17", "127.0.0.9", "me", "/keys/my key")


@pytest.fixture(autouse=True)
def _own_files(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "my state"))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


def vm(zone="us-central1-a", owner="dlstack", **more):
    raw = {"name": "trainer", "id": 17, "zone": zone, "status": "RUNNING", "machineType": "g2-standard-8"}
    disks = [{"boot": True, "diskSizeGb": "100"}]
    return Instance("lab-1", {**raw, "labels": {"managed-by": owner}, "disks": disks, **more})


@pytest.mark.parametrize(
    ("printed", "cause", "fix"),
    [
        ("code: ZONE_RESOURCE_POOL_EXHAUSTED", "stock-out", "later"),
        ("message: Quota ''NVIDIA_L4_GPUS''\n  exceeded.  Limit: 0.0", "quota", "quota NVIDIA_L4_GPUS is too low"),
        ("You do not currently have an active account selected.", "login", "gcloud auth login"),
        ("Reauthentication failed. cannot prompt during non-interactive execution.", "login", "gcloud auth login"),
        ("Compute Engine API has not been used in project 1", "api-disabled", "enable compute.googleapis.com"),
        ("(gcloud.compute.os-login.ssh-keys.add) SERVICE_DISABLED", "api-disabled", "enable oslogin.googleapis.com"),
        ("This API method requires billing to be enabled.", "billing", "linkedaccount?project=lab-1"),
        ("Constraint constraints/compute.vmExternalIpAccess violated.", "policy", "or use --no-address"),
        ("Required 'compute.instances.create' permission for", "permission", "lacks compute.instances.create"),
        ("The resource 'projects/debian-cloud/global/images/x' was not found", "image", "--show-deprecated"),
        ("The resource 'projects/lab-1' was not found", "project", "gcloud projects list"),
        ("Something {new}", "unknown", "Something {new}"),
    ],
)
def test_gclouds_errors_get_their_fix(printed, cause, fix):
    error = cloud_error(f"WARNING: Quota 'OTHER' exceeded is no error here\nERROR: {printed}", "lab-1")
    assert error.cause == cause and fix in str(error)


def test_only_the_regions_zones_are_tried_the_wanted_one_first():
    offered = ["us-central1-c", "us-central1-a", "us-central1-b", "us-central10-a", "europe-west4-a"]
    assert zones_to_try("us-central1-b", offered, "it") == ["us-central1-b", "us-central1-a", "us-central1-c"]
    with pytest.raises(Refusal, match=r"europe-west1 has it\. Regions that do, for --zone: europe-west4, "):
        zones_to_try("europe-west1-b", offered, "it")


def test_a_name_means_only_a_vm_with_our_label():
    ours, theirs = vm("us-east1-b"), vm(owner="terraform")
    assert named("trainer", "us-central1-a", [theirs, ours]) is ours
    with pytest.raises(BadInput, match="leaves it alone"):
        named("trainer", None, [theirs])
    with pytest.raises(BadInput, match="Say which with --zone"):
        named("trainer", None, [ours, vm()])


def test_the_summary_never_calls_a_stopped_or_unread_project_free():
    stopped = "\n".join(bill_lines(Bill(["lab-1"], [vm(status="TERMINATED").as_json()])))
    assert "100 GB disk bills even while it is stopped" in stopped and "machine bills" not in stopped
    assert "It never stops itself" in "\n".join(bill_lines(Bill(["lab-1"], [vm().as_json()])))
    (unread,) = bill_lines(Bill(["lab-1"], unread=[{"project": "lab-1", "what": "instances"}]))
    assert "may be billing" in unread


@pytest.mark.parametrize("iap", [False, True])
def test_ssh_reads_the_connection_as_it_is_meant(iap):
    record = replace(UP, iap=iap)
    shown = subprocess.check_output(["ssh", "-G", "-F", "none", *ssh_arguments(record.connection())], text=True)
    settings = dict(line.partition(" ")[::2] for line in shown.splitlines())
    assert (settings["stricthostkeychecking"], settings["hostkeyalias"]) == ("true", "compute.17")
    assert (settings["identityfile"], settings["userknownhostsfile"]) == (UP.key, str(record.known_hosts))
    assert ("start-iap-tunnel trainer 22" in settings.get("proxycommand", "")) == iap


def test_a_vms_name_is_a_host_while_it_is_up():
    VmRegistry().save(UP)
    assert Hosts(("trainer",)).inventory()["trainer"]["ansible_host"] == "127.0.0.9"
    VmRegistry().save(replace(UP, address=""))
    with pytest.raises(BadInput, match="dlstack gce start trainer"):
        Hosts(("trainer",))


def test_a_damaged_record_counts_as_absent_and_a_later_one_is_refused():
    path = VmRegistry().save(UP).known_hosts.with_suffix(".json")
    for damage in ("", "[]", '{"format": 1}'):
        path.write_text(damage)
        assert VmRegistry().all() == []
    path.write_text('{"format": 2}')
    with pytest.raises(BadInput, match="later release"):
        VmRegistry().all()


@pytest.mark.parametrize(("passphrase", "reused"), [("", True), ("secret", False)])
def test_gclouds_key_is_reused_unless_it_is_locked(tmp_path, passphrase, reused):
    theirs = tmp_path / ".ssh/google_compute_engine"
    theirs.parent.mkdir()
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", theirs], check=True)
    key = keys.usable_key(None, None)
    assert (key.path == theirs) == reused and keys.usable_key(None, None) == key
    if not reused:
        with pytest.raises(BadInput, match="ssh-add"):
            keys.usable_key(str(theirs), None)


def test_a_dry_run_prints_the_commands_and_asks_nothing_of_the_cloud():
    # With no mock, any call of gcloud fails.
    words = ["gce", "create", "trainer", "--project=lab-1", "--zone=europe-west4-a", "--dry-run"]
    printed = dlstack(*words, "--gcloud-flag=--description=a $(b) c").out
    (create,) = (shlex.split(line) for line in printed.splitlines() if " create " in line)
    assert {"--zone=europe-west4-a", "--machine-type=g2-standard-8", "--description=a $(b) c"} <= set(create)
    assert VmRegistry().all() == []


def test_a_stack_that_the_gpu_cannot_run_is_refused_before_gcloud_is_asked():
    refused = dlstack("gce", "create", "trainer", "--gpu=H100", "--spot", "torch==1.7.1", "--yes", "--json", expect=3)
    assert "No VM was created" in json.loads(refused.out)["hosts"][0]["error"]["message"]
