"""Runs commands with --json, and keeps each one's exit code, rule ids and keys.

A session is a generator of (label, result). Its commands share a folder and run in order. The first session runs with
these tests, the second with tests/hosts, and the others with tests/slow.
"""

import json
import os
import socket

from . import frozen
from .checkout import TODAY

SMALL = ("python==3.12", "--gpu", "none", "--name", "small")
# The keys of these depend on the machine or on the request.
_OPEN_ENDED = ("overview", "versions", "system", "state.stacks", "labels")
# A new key here is likely to be an inner one that leaks, so it is added to NEW_KEYS on purpose.
_CLOSED = ("hosts[]", "hosts[].driver", "hosts[].layers[]", "hosts[].stacks[]", "hosts[].stacks[].fallbacks[]")
NEW_KEYS = (
    "hosts[].stacks[].proven",
    "hosts[].stacks[].known_faults",
    "hosts[].stacks[].fallbacks[].known_faults",
    "hosts[].stacks[].shared",
    "hosts[].stacks[].hidden",
    "hosts[].stacks[].overlay",
    "hosts[].user_files",
)


def keys(value, path=""):
    """Yield the path of every key in a JSON value, such as hosts[].stacks[].name."""
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith(_OPEN_ENDED):
        for key, part in value.items():
            inner = f"{path}.{key}".lstrip(".")
            yield inner
            yield from keys(part, inner)


def shape(ran):
    document = json.loads(ran.out)
    errors = [host["error"] for host in document.get("hosts", ()) if "error" in host]
    rules = [rule for error in errors for rule in error.get("rules", ())]
    return {"exit": ran.code, "format": document["format"], "rules": rules, "keys": sorted(set(keys(document)))}


def breaches(released, today):
    for fact in ("exit", "format", "rules"):
        if released[fact] != today[fact]:
            yield f"{fact} was {released[fact]}, and is {today[fact]}"
    for key in sorted(set(released["keys"]) - set(today["keys"])):
        yield f"{key} is gone"
    for key in sorted(set(today["keys"]) - {*released["keys"], *NEW_KEYS}):
        if key.rpartition(".")[0] in _CLOSED:
            yield f"{key} is new"


def command_in(folder, checkout, **settings):
    """Return a function that runs a command with --json, for a user whose files are all in the folder."""
    own = {"DLSTACK_HOME": folder / "home", "JUPYTER_DATA_DIR": folder / "jupyter", "XDG_STATE_HOME": folder / "state"}

    def run(*words, **env):
        return checkout.dlstack(*words, "--json", expect=None, cwd=folder, **{**own, **settings, **env})

    return run


def with_nvidia_smi(folder, script):
    program = folder / "bin/nvidia-smi"
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    return {"PATH": os.pathsep.join([str(program.parent), os.environ["PATH"]])}


def offline(checkout, folder):
    """Run the commands that install nothing."""
    run = command_in(folder, checkout)
    yield "plan", run("plan", "--os", "debian12", "--gpu", "T4", "--profile", "gce", "torch==2.4.1")
    yield "plan, refused", run("plan", "--os", "debian12", "--gpu", "A100", "torch==1.4.0")
    yield "plan, forced", run("plan", "--os", "debian12", "--gpu", "A100", "torch==1.4.0", "--force")
    unknown = with_nvidia_smi(folder, "echo 'Lab Card, 0xFFF010DE, 580.65.06'")
    yield "plan, unknown GPU", run("plan", **unknown)
    no_gpu = with_nvidia_smi(folder, "exit 9")
    yield "plan, Colab with no GPU", run("plan", "--profile", "colab", COLAB_RELEASE_TAG="1", **no_gpu)
    yield "run, bad input", run("run", "toch")
    yield "diff, bad input", run("diff", "toch")
    yield "remove, no such stack", run("remove", "small")
    yield "list, empty", run("list")

    (folder / "bad.log").write_text(
        "RuntimeError: CUDA error: no kernel image is available for execution on the device"
    )
    (folder / "good.log").write_text("Epoch 1: loss 0.5\n")
    yield "doctor, a fault in a log", run("doctor", "--log", "bad.log")
    yield "doctor, a clean log", run("doctor", "--log", "good.log")
    yield "doctor, bad input", run("doctor", "--log", "missing.log")

    create = ("gce", "create", "trainer", "--dry-run", "--project", "lab-1", "--zone", "us-central1-a")
    yield "gce create, GPU not sold", run(*create, "--gpu", "RTX4090")
    yield "gce create, GPU retired", run(*create, "--gpu", "K80")
    yield "gce create, Spot only", run(*create, "--gpu", "H100")
    yield "gce create, image retired", run(*create, "--gpu", "L4", "--os", "debian9")
    yield "gce create, Arm", run(*create, "--gpu", "L4", "--image", "debian-12-bookworm-arm64-v20260101")


def one_stack(checkout, folder):
    """Take a real, small stack through its life."""
    run = command_in(folder, checkout)
    yield "run", run("run", *SMALL)
    yield "list", run("list")
    yield "verify, a check fails", run("verify", "--gpu", "T4", "--require-gpu", **with_nvidia_smi(folder, "exit 9"))
    yield "diff, drift", run("diff", *SMALL, "--with", "six")
    yield "clean --check", run("clean", "--check")


def every_local_command(checkout, folder):
    run = command_in(folder, checkout)
    yield "run --check", run("run", *SMALL, "--check")
    yield "run --no-verify", run("run", *SMALL, "--no-verify")
    yield "run, refused", run("run", "--gpu", "A100", "torch==1.4.0")
    yield "run, packages clash", run("run", *SMALL, "--with", "six==0.0.0")
    yield "rollback, nothing earlier", run("rollback", "small")
    yield "lock", run("lock", *SMALL, "--with", "six")
    yield "run --locked", run("run", "--locked")
    yield "diff", run("diff", "--locked")
    yield "verify", run("verify", "small", "--gpu", "none")
    yield "rollback", run("rollback", "small")
    yield "jupyter, on Colab", run("jupyter", "--no-browser", COLAB_RELEASE_TAG="1")
    try:
        yield "jupyter", run("jupyter", "--no-browser")
    finally:
        stopped = run("jupyter", "--stop")
    yield "jupyter --stop", stopped
    yield "remove", run("remove", "small")
    yield "bench", run("bench", "--batch", "1", "--gpu", "none")
    # With a cache of its own, or it would empty the user's.
    yield "clean", run("clean", XDG_CACHE_HOME=folder / "cache")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = ("--host", f"tester@127.0.0.1:{closed.getsockname()[1]}")
        yield "run, unreachable", run("run", *SMALL, *host)
        yield "doctor, unreachable", run("doctor", *host)


def remote_hosts(checkout, folder):
    """Work on a container, which the inventory lists under two names."""
    from containers import Container
    from images import image
    from support.nvidia.site import serving

    run = command_in(folder, checkout)
    pci_bus = folder / "pci"
    pci_bus.mkdir()
    # With a /run of its own, podman leaves no mark there.
    (folder / "run").mkdir()
    mounts = (f"--volume={pci_bus}:/sys/bus/pci/devices:ro", f"--volume={folder / 'run'}:/run")
    host = Container(folder / "host").start(image("debian12-compiler"), *mounts)
    try:
        with serving(folder / "nvidia") as site:
            one = ("-i", host.write_inventory())
            (folder / "two.yml").write_text(one[1].read_text().replace('"instance"', '"second"'))
            request = ("--gpu", "T4", "--no-stack", "--system", "cuda==12.4", "--catalog", site.folder / "catalog.yml")
            good = (*request, "--nvidia-url", site.url)
            yield "plan, remote", run("plan", *one, *good)
            yield "run, licence not accepted", run("run", *one, *good, "--system-source", "runfile")
            wrong_key = (*request, "--nvidia-url", f"{site.url}/wrong-key")
            yield "run, roll-out stops", run("run", *one, "-i", "two.yml", "--serial", "1", *wrong_key)
            yield "run, system layers", run("run", *one, *good)
            yield "diff, remote", run("diff", *one, *good)
            yield "verify, remote", run("verify", *one, "--gpu", "T4")
            yield "doctor, remote", run("doctor", *one)
            yield "list, remote", run("list", *one)
            yield "clean, remote", run("clean", *one)
            (pci_bus / "0000:00:04.0").mkdir()
            for name, value in {"vendor": "0x10de", "class": "0x030200", "device": "0x1eb8"}.items():
                (pci_bus / "0000:00:04.0" / name).write_text(value)
            # From here it plays a machine: the GPU on a container's bus is its host's.
            host.sh("mkdir -p /run/systemd/system")
            yield "plan, a GPU with no driver", run("plan", *one)
    finally:
        host.stop()


def a_cloud_vm(checkout, folder):
    """Rent a VM from the mock of the Compute API. A container plays the VM."""
    from support.gce.cloud import Cloud
    from support.gce.guest import Guest

    cloud = Cloud(folder)
    run = command_in(folder, checkout, **cloud.env)
    guest = Guest(cloud).boot("debian12-sudo")
    create = ("gce", "create", "trainer", "--gpu", "L4", "python==3.12", "--name", "small", "--no-jupyter")
    try:
        yield "gce create --dry-run", run(*create, "--dry-run")
        yield "gce create, no zone has it", run(*create, "--yes", "--zone", "europe-west4-a")
        yield "gce create", run(*create, "--yes")
        yield "gce list", run("gce", "list")
        yield "gce stop --dry-run", run("gce", "stop", "trainer", "--dry-run")
        yield "gce stop", run("gce", "stop", "trainer")
        yield "gce start", run("gce", "start", "trainer", "--no-jupyter")
        yield "gce delete", run("gce", "delete", "trainer", "--yes")
    finally:
        guest.stop()


SESSIONS = {
    session.__name__: session for session in (offline, one_stack, every_local_command, remote_hosts, a_cloud_vm)
}


def compare(name, folder):
    """Run a session, and return how its documents break with the released ones."""
    released, found = frozen(f"documents/{name}"), []
    for label, ran in SESSIONS[name](TODAY, folder):
        found += [f"{label}: {breach}" for breach in breaches(released[label], shape(ran))]
        if ran.code != released[label]["exit"]:
            found.append(ran.err[-2000:])
    return found
