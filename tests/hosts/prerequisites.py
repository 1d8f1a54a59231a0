"""Says what this machine lacks for tests in containers. `python prerequisites.py` prints that, and fails if it does."""

import getpass
import os
import shutil
import sys
from pathlib import Path

# Each program, and the Debian package that has it. gpg and gcc make the stand-in of NVIDIA's site.
PROGRAMS = {"podman": "podman", "runc": "runc", "ssh": "openssh-client", "gpg": "gnupg", "gcc": "gcc"}


def problems():
    programs, is_root = dict(PROGRAMS), os.geteuid() == 0
    if not os.environ.get("DLSTACK_TEST_IMAGE"):
        programs["mmdebstrap"] = "mmdebstrap"
    if not is_root:
        programs["newuidmap"] = "uidmap"
    # podman looks in /usr/sbin too, where Debian has runc.
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    missing = {program: package for program, package in programs.items() if not shutil.which(program, path=path)}
    if missing:
        yield f"Tests in containers need these programs: {', '.join(missing)}."
        yield f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
    if not is_root and not _has_subordinate_ids():
        user = getpass.getuser()
        yield f"Containers need root, or a range of user ids for {user}."
        yield f"To add one: sudo usermod --add-subuids 200000-265535 --add-subgids 200000-265535 {user}"


def _has_subordinate_ids():
    ranges = Path("/etc/subuid")
    owners = {line.partition(":")[0] for line in ranges.read_text().splitlines()} if ranges.exists() else set()
    return bool(owners & {getpass.getuser(), str(os.geteuid())})


if __name__ == "__main__":
    found = list(problems())
    print("\n".join(found))
    sys.exit(bool(found))
