"""What the real gcloud sends to the mock of the Compute API. The G2's request is in slow/test_gce_to_notebook.py."""

import pytest
from support.gce.api import last
from support.gce.cloud import Cloud

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError


@pytest.fixture
def cloud(tmp_path):
    made = Cloud(tmp_path)
    yield made
    made.check_against_reference()


def test_n1_gets_its_gpus_attached_in_a_zone_that_has_them(cloud):
    notices = cloud.create(gpu="T4", count=2, disk_size="200GB", stop_after="90m")
    assert notices == ["us-central1-a has no T4, so trainer is in us-central1-b."]
    (order,) = cloud.changes()
    body = order["body"]
    assert order["path"].endswith("/zones/us-central1-b/instances") and last(body["machineType"]) == "n1-standard-16"
    (gpus,) = body["guestAccelerators"]
    assert (last(gpus["acceleratorType"]), gpus["acceleratorCount"]) == ("nvidia-tesla-t4", 2)
    disk = body["disks"][0]["initializeParams"]
    assert (disk["diskSizeGb"], last(disk["diskType"]), last(disk["sourceImage"])) == (
        "200",
        "pd-balanced",
        "debian-12",
    )
    assert body["scheduling"]["maxRunDuration"]["seconds"] == "5400"


def test_a2_has_its_gpus_built_in(cloud):
    cloud.create(gpu="A100", count=2, stop_after="never")
    (order,) = cloud.changes()
    assert last(order["body"]["machineType"]) == "a2-highgpu-2g" and not order["body"].get("guestAccelerators")
    assert order["body"]["scheduling"] == {"automaticRestart": True, "onHostMaintenance": "TERMINATE"}


def test_a3_gives_up_its_local_ssds_in_order_to_stop_itself(cloud):
    cloud.create(gpu="H100", spot=True)
    (order,) = cloud.changes()
    assert last(order["body"]["machineType"]) == "a3-highgpu-1g"
    assert order["body"]["scheduling"]["onInstanceStopAction"] == {"discardLocalSsd": True}


def test_a_quota_error_gets_its_fix_and_no_other_zone_is_tried(cloud):
    cloud.set(quota_exceeded="GPUS_ALL_REGIONS")
    with pytest.raises(DlstackError, match=r"quota GPUS_ALL_REGIONS is too low.*iam-admin/quotas\?project=lab-1"):
        cloud.create()
    assert len(cloud.orders()) == 1 and cloud["vms"] == []
    assert not list(cloud.records.glob("*.json"))
