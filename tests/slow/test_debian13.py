"""Debian 13's own driver and toolkit, for a declared T4. test_server_vm.py has those of Debian 12."""

from containers import Container
from images import STAND_INS, image
from support.playing import over_ssh, role

RUN = ("run", "--gpu", "T4", "--no-stack", "--system", "driver,cuda", "--system-source", "distribution", "--json")


def test_from_bare_and_back(tmp_path):
    host = Container(tmp_path).start(image("debian13"))
    try:
        host.sh((STAND_INS / "debian12-sudo/build.sh").read_text())
        done = over_ssh(host, *RUN)
        assert done.host["system"]["cuda"] == "12.4"
        assert [done.statuses("cpu")[check] for check in ("driver-built", "cuda-compile")] == ["passed"] * 2
        assert "\n550." in host.sh("echo; modinfo -F version /lib/modules/*/updates/dkms/nvidia*")
        assert over_ssh(host, *RUN, "--no-verify").host["changed"] == 0

        for layer in ("cuda_toolkit", "nvidia_driver"):
            assert role(host, layer, **{f"{layer}_state": "absent"})
        assert host.attempt("dpkg --list | grep '^ii.*nvidia'").stdout == ""
    finally:
        host.stop()
