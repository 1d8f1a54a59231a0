"""Builds the container images that the host tests use. `python images.py debian12` prints the image's name.

An image is a Debian release, or a stand-in: the folder stand_ins/NAME, whose build.sh turns the image that its file
`base` names into another. DLSTACK_TEST_IMAGE names an image to use instead. It needs sshd and the user `tester`.
"""

import fcntl
import hashlib
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SUITES = {"debian11": "bullseye", "debian12": "bookworm", "debian13": "trixie"}
PACKAGES = "python3 python3-venv make git openssh-server ca-certificates procps"
CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"
STAND_INS = Path(__file__).with_name("stand_ins")


def image(name):
    return os.environ.get("DLSTACK_TEST_IMAGE") or (_debian(name) if name in SUITES else _stand_in(name))


def _debian(name):
    options = [
        "--variant=apt",
        f"--include={PACKAGES}",
        "--customize-hook=chroot $1 useradd --create-home --shell /bin/bash --password '*' tester",
        SUITES[name],
    ]

    def build(tag):
        with tempfile.TemporaryDirectory() as folder:
            _run("mmdebstrap", "--quiet", *options, f"{folder}/root.tar")
            _run("podman", "import", "--quiet", f"{folder}/root.tar", tag)

    return _built(name, options, build)


def _stand_in(name):
    folder = STAND_INS / name
    base = image((folder / "base").read_text().strip())
    files = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)

    def build(tag):
        mounts = [f"--volume={folder}:/stand-in:ro"]
        if "/mnt/micromamba" in (folder / "build.sh").read_text():
            mounts.append(f"--volume={_micromamba()}:/mnt/micromamba:ro")
        builder = f"dlstack-build-{name}"
        try:
            _run(*podman_run("--replace", "--name", builder, *mounts, base, "bash", "-eu", "/stand-in/build.sh"))
            _run("podman", "commit", "--quiet", builder, tag)
        finally:
            _run("podman", "rm", "--force", "--ignore", builder)

    return _built(name, [base, *(path.read_bytes() for path in files)], build)


def _micromamba():
    """Return the path of the micromamba that dlstack sends to hosts."""
    # Under molecule, dlstack need not be installed.
    sys.path.append(str(Path(__file__).resolve().parents[2]))
    from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.cache import Cache
    from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

    return ControllerTools(Cache(None)).host_tools(driver_stub=False)[0]


def _built(name, recipe, build):
    """Return the tag of the image for this recipe, and call `build` with it unless the image exists."""
    tag = f"localhost/dlstack-test-{name}:{hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]}"
    with Path(tempfile.gettempdir(), f"dlstack-test-{os.getuid()}-{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if subprocess.run(["podman", "image", "exists", tag]).returncode:
            build(tag)
    return tag


def _run(*command):
    subprocess.run(command, check=True, stdout=sys.stderr)


def podman_run(*arguments):
    """Return the command for a container that reaches the registries as this machine does."""
    # crun refuses hybrid cgroups, and podman's default limits may exceed this machine's own.
    limits = {"nofile": resource.RLIMIT_NOFILE, "nproc": resource.RLIMIT_NPROC}
    hard = {name: resource.getrlimit(limit)[1] for name, limit in limits.items()}
    ulimits = [f"--ulimit={name}={min(value % 2**63, 8192)}" for name, value in hard.items()]
    trust = f"--volume={os.environ.get('SSL_CERT_FILE', CA_BUNDLE)}:{CA_BUNDLE}:ro"
    network = [] if any(word.startswith("--network") for word in map(str, arguments)) else ["--network=host"]
    return ["podman", "--runtime=runc", "run", *network, *ulimits, trust, *arguments]


if __name__ == "__main__":
    print(image(sys.argv[1]))
