"""What stops a run before it changes anything."""

from dataclasses import replace

import pytest
from support.servers import KERNEL, T4, asking, server

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.secure_boot import signing_key
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, LicenceNeeded
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.preflight import Preflight, clear, forewarnings

NO_KEY = {"enrolled": False, "has_shim": False}
NOBODY = {"jobs": [], "residents": [], "services": []}
A_JOB = NOBODY | {"jobs": ["python (process 7)"]}


def flight(host, system="", **variables):
    return Preflight(make_plan(asking(system, **variables), host), host)


def problems(planned, free=None, no_root=None, accepted=False, **found):
    """The host answers only what it is asked. `free`: MiB by mount point."""
    questions, free = planned.questions(), {"/": 99999, **(free or {})}
    mounts = {path: max((m for m in free if path.startswith(m)), key=len) for path in questions.pop("disk")}
    disk = {path: {"mount": mount, "free": free[mount]} for path, mount in mounts.items()}
    answers = {"root": not no_root, "disk": disk, **{name: found[name] for name in found if questions[name]}}
    try:
        clear(planned, answers, no_root, accepted)
    except BadInput as error:
        return str(error).split("\n  - ")[1:] or [error]
    return []


def test_a_fit_host_is_cleared():
    found = {"headers": True, "swap": {"file": "absent", "file_system": "btrfs"}, "signing": NO_KEY}
    assert problems(flight(server(T4), profile="gce"), **found) == []


def test_every_problem_comes_at_once():
    host = server(T4, driver="535.104.05", secure_boot=True, memory=512)
    planned = flight(host, "driver==580 swap==64M", system_source="driver=runfile")
    swap = {"file": "other", "file_system": "tmpfs"}
    found = problems(planned, {"/": 1024}, headers=False, signing=NO_KEY, gpu_users=A_JOB, swap=swap)
    causes = ["1.0 GiB free", "900 MiB of memory", f"linux-headers-{KERNEL}", "Secure Boot", "python (process 7)"]
    causes += ["not a swap file", "tmpfs", "--accept-eula"]
    assert len(found) == len(causes) and all(cause in line for cause, line in zip(causes, found, strict=True))


def test_needs_add_up_on_each_file_system():
    planned = flight(server(T4), profile="gce", skip_stacks=False)
    assert problems(planned, {"/": 12000}) == ["/ has 11.7 GiB free, and this needs about 14.9 GiB there."]
    assert problems(planned, {"/": 12000, "/home": 9000}) == []
    assert problems(planned, {"/home": 8000}) == ["/home has 7.8 GiB free, and this needs about 8.0 GiB there."]


def test_planned_swap_counts_as_memory():
    small = server(T4, memory=600)
    assert "--system swap" in problems(flight(small, "driver"))[0]
    assert problems(flight(small, "driver swap")) == []


def test_the_wrong_system():
    (problem,) = problems(flight(server(T4), "cuda==11.8", profile="gce-debian9"), accepted=True)
    assert "is for Debian 9, and this host runs Debian 12" in problem
    assert "has no apt" in problems(flight(server(T4, apt=False), "driver"))[0]
    assert problems(flight(server(apt=False), "swap")) == []


@pytest.mark.parametrize("profile", ["gce-debian9", "ubuntu1604"])
def test_the_wrong_system_is_the_cause_even_where_no_plan_fits_it(profile):
    with pytest.raises(BadInput, match="this host runs Debian 12"):
        flight(server(T4), profile=profile)


def test_without_root_nothing_is_said_of_files_that_only_root_can_read():
    planned = flight(server(T4, secure_boot=True), profile="gce")
    swap = {"file": "other", "file_system": "xfs"}
    (problem,) = problems(planned, no_root="a password is required.", signing=NO_KEY, swap=swap)
    assert "a password is required" in problem and "-K" in problem


def test_secure_boot_is_in_the_way_only_where_no_key_can_be_enrolled():
    planned = flight(server(T4, secure_boot=True), "driver")
    assert "does not boot through shim" in problems(planned, signing=NO_KEY)[0]
    assert problems(planned, signing={"enrolled": False, "has_shim": True}) == []
    assert problems(planned, signing={"enrolled": True, "has_shim": False}) == []


@pytest.mark.parametrize(
    ("system", "variables", "stops"),
    [("driver==580", {}, True), ("driver", {"system_upgrade": True}, True), ("driver swap cuda", {}, False)],
)
def test_a_gpu_job_stops_only_what_could_change_the_driver(system, variables, stops):
    planned = flight(server(T4, driver="535.104.05"), system, **variables)
    assert bool(problems(planned, accepted=True, gpu_users=A_JOB)) == stops


def test_a_job_does_not_stop_a_run_that_waits_or_only_adopts():
    host = server(T4, driver="535.104.05", packages={"nvidia-kernel-dkms": "535.104.05-1"})
    assert "--wait" in problems(flight(host, "driver==580"), gpu_users=A_JOB)[0]
    assert problems(replace(flight(host, "driver==580"), may_wait=True), gpu_users=A_JOB) == []
    assert problems(flight(host, "driver", adopt=True), gpu_users=A_JOB) == []


@pytest.mark.parametrize(
    ("users", "warning"),
    [({"residents": ["Xorg (process 7)"]}, "at the next boot"), ({"services": ["dcgm"]}, "starts again: dcgm")],
)
def test_a_display_and_a_monitor_only_get_a_warning(users, warning):
    planned = flight(server(T4, driver="535.104.05"), "driver==580")
    assert problems(planned, gpu_users=NOBODY | users) == []
    (said,) = forewarnings(planned, {"gpu_users": NOBODY | users})
    assert warning in said


def test_an_old_runfile_cannot_install_under_a_display():
    planned = flight(server(T4, driver="535.104.05", runfile_driver=True), "driver==470")
    (problem,) = problems(planned, accepted=True, gpu_users=NOBODY | {"residents": ["Xorg (process 7)"]})
    assert "only once the module is unloaded" in problem


def test_a_licence_alone_is_a_question_that_the_wrapper_can_ask():
    planned = flight(server(T4), "driver", system_source="runfile")
    assert [type(problem) for problem in problems(planned)] == [LicenceNeeded]
    assert problems(planned, accepted=True) == []


def test_a_key_is_enrolled_once_the_firmwares_list_holds_its_certificate(tmp_path):
    def put(path, data):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
        return signing_key(str(tmp_path))

    assert put("sys/firmware/efi/efivars/db-d719", b"head vendor") == NO_KEY
    assert put("var/lib/dkms/mok.pub", b"ours") == NO_KEY
    assert put("sys/firmware/efi/mok-variables/MokListRT", b"head ours tail") == {"enrolled": True, "has_shim": True}
    assert not put("etc/dkms/framework.conf.d/own.conf", b'mok_certificate="/root/lost.der"\n')["enrolled"]


def test_an_nvlink5_board_needs_a_source_with_its_subnet_manager():
    board = server("2901", nvlink5=None)
    assert problems(flight(board, "driver"), nvlink5=True) == []
    from_runfile = flight(board, "driver", nvidia_driver_source="runfile")
    assert problems(from_runfile, accepted=True, nvlink5=False) == []
    (problem,) = problems(from_runfile, accepted=True, nvlink5=True)
    assert "NVLink 5" in problem and "--system-source driver=nvidia" in problem
