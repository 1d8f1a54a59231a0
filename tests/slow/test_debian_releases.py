"""Debian's own driver and toolkit on the releases beside 12, which test_server_vm.py has. The T4 is declared."""

import pytest
from containers import Container
from images import STAND_INS, image
from support.playing import over_ssh, role

RUN = ("run", "--gpu", "T4", "--no-stack", "--system-source", "distribution", "--json")


# Debian 11's 535 was in its security suite, whose mirrors have dropped it.
@pytest.mark.parametrize(("release", "branch", "cuda"), [("debian11", "470", "11.2"), ("debian13", "550", "12.4")])
def test_from_bare_and_back(tmp_path, release, branch, cuda):
    host = Container(tmp_path).start(image(release))
    run = (*RUN, "--system", f"driver=={branch},cuda")
    try:
        host.sh((STAND_INS / "debian12-sudo/build.sh").read_text())
        done = over_ssh(host, *run)
        assert done.host["system"]["cuda"] == cuda
        assert [done.statuses("cpu")[check] for check in ("driver-built", "cuda-compile")] == ["passed"] * 2
        assert f"\n{branch}." in host.sh("echo; modinfo -F version /lib/modules/*/updates/dkms/nvidia*")
        assert over_ssh(host, *run, "--no-verify").host["changed"] == 0

        for layer in ("cuda_toolkit", "nvidia_driver"):
            assert role(host, layer, **{f"{layer}_state": "absent"})
        assert host.attempt("dpkg --list | grep '^ii.*nvidia'").stdout == ""
    finally:
        host.stop()
