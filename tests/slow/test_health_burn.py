"""The burn with a real torch: its launcher and gloo across two SSH hosts, with faults planted through the stack."""

import shutil
import signal
import subprocess
import time

import pytest
from linked_hosts import linked_hosts
from support import ROOT, environment
from support.cli import dlstack
from support.fleets import by_host
from support.health import check_named, samples_in, troubles, verdicts
from support.homes import Home
from support.mock_driver import A100, HW_THERMAL, uuid_of

# Each host runs its own /tmp/planted.py, in the burn's programs alone.
SITECUSTOMIZE = """
import os, sys
command = open("/proc/self/cmdline").read()
if os.path.exists("/tmp/planted.py") and ("load.py" in command or "RANK" in os.environ):
    exec(open("/tmp/planted.py").read(), {})
"""
ACROSS = "import os, time\nif int(os.environ.get('WORLD_SIZE', 0)) > int(os.environ.get('LOCAL_WORLD_SIZE', 0)):\n    "
WRONG_SUM = "import torch.distributed as d; real = d.all_reduce; d.all_reduce = lambda x: (real(x), x[-1].add_(1))"
WRONG_PRODUCT = "import torch; real = torch.mm; torch.mm = lambda *factors, **out: real(*factors, **out).add_(1)"
END_THE_SESSION = """process = os.getpid()
    while open(f"/proc/{process}/comm").read() != "sshd\\n":
        process = int(open(f"/proc/{process}/stat").read().rpartition(")")[2].split()[1])
    os.kill(process, 9)
    time.sleep(900)
"""
PRETENDING = (ROOT / "tests/support/torch_on_the_cpu.py").read_text()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    made = Home(tmp_path_factory.mktemp("burn"), "my stacks")
    made("run", "torch", "--source", "conda-forge", "--gpu", "none", "--no-verify", "--name", "small")
    (site_packages,) = {path.resolve() for path in made.current.glob("lib/python*/site-packages")}
    (site_packages / "sitecustomize.py").write_text(SITECUSTOMIZE)
    yield made
    shutil.rmtree(made.path)


class Lab:
    def __init__(self, hosts, inventory):
        self.hosts, self.inventory = hosts, inventory
        self.command = ["health", "-i", str(inventory), "--burn", "1"]

    def plant(self, name, code):
        self.hosts[name].sh("install -m 644 /dev/stdin /tmp/planted.py", stdin=code.encode())

    def burn(self, *arguments, expect=0):
        return by_host(dlstack(*self.command, "--json", *arguments, expect=expect))

    def left_behind(self):
        script = "pgrep -au tester python; ls -d /tmp/dlstack-* /tmp/torch*"
        return "".join(host.attempt(f"set +e; {script}").stdout for host in self.hosts.values())

    def comes_clean(self):
        return eventually(lambda: not self.left_behind())


def eventually(condition):
    return any(condition() or time.sleep(0.5) for _ in range(360))


@pytest.fixture(scope="module")
def linked(home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with linked_hosts(folder, ["one", "two"], [home.path], dlstack_home=str(home.path)) as hosts:
        yield Lab(hosts, folder / "fleet.yml")


@pytest.fixture
def lab(linked):
    for host in linked.hosts.values():
        host.become([], place=None).sh("rm -f /tmp/planted.py")
    return linked


def test_the_all_reduce_crosses_two_hosts_with_one_fork(lab, tmp_path):
    reports = lab.burn("--forks", "1", "--metrics", tmp_path / "burn.prom")
    for report in reports.values():
        burnt = {check["name"]: check["device"] for check in report["checks"] if check["status"] == "passed"}
        assert burnt == {"load": "cpu", "all-reduce": "cpu", "fleet-all-reduce": "cpu"}
        measured = check_named(report, "fleet-all-reduce")["measured"]
        assert (measured["backend"], measured["hosts"], measured["ranks"]) == ("gloo", 2, 2)
        assert measured["busbw_gbps"] == pytest.approx(measured["bytes"] / measured["seconds"] / 1e9, rel=0.01)
    assert set(samples_in(tmp_path / "burn.prom", "dlstack_all_reduce_bus_bytes_per_second", "scope")) == {
        "host",
        "fleet",
    }
    assert lab.left_behind() == ""


def test_a_wrong_sum_across_the_hosts_fails_the_host_that_got_it(lab):
    lab.plant("two", ACROSS + WRONG_SUM)
    reports = lab.burn(expect=1)
    assert [troubles(report) for report in reports.values()] == [{}, {("fleet-all-reduce", None): "failed"}]
    assert "7 of 7 sums were wrong" in check_named(reports["two"], "fleet-all-reduce")["detail"]


def test_a_host_with_wrong_products_and_sums_of_its_own_is_kept_from_the_others(lab):
    lab.plant("one", f"{WRONG_SUM}\n{WRONG_PRODUCT}")
    reports = lab.burn(expect=1)
    assert troubles(reports["one"]) == {("load", None): "failed", ("all-reduce", None): "failed"}
    assert check_named(reports["two"], "fleet-all-reduce")["reason"] == "no other host could take part"


def test_a_host_that_drops_out_is_named_and_keeps_nobody_waiting(lab):
    lab.plant("one", ACROSS + "time.sleep(900)")
    lab.plant("two", ACROSS + END_THE_SESSION)
    reports = lab.burn(expect=1)
    assert "as two had failed" in check_named(reports["one"], "fleet-all-reduce")["detail"]
    assert reports["two"]["verdict"] == "faulty" and lab.comes_clean()


def test_a_load_that_hangs_is_ended(lab):
    lab.plant("one", "import time; time.sleep(900)")
    report = lab.burn("--limit", "one", "--check-timeout", "3", expect=1)["one"]
    assert "no answer in 4 seconds" in check_named(report, "load")["detail"] and lab.comes_clean()


@pytest.mark.parametrize("by", ["command", "playbook"])
def test_an_interrupt_leaves_nothing_behind_and_the_stack_is_held_until_then(lab, home, by):
    for name in lab.hosts:
        lab.plant(name, ACROSS + "open('/tmp/hanging', 'w'); time.sleep(900)")
        lab.hosts[name].sh("rm -f /tmp/hanging")
    playbook = [
        "ansible-playbook",
        "-i",
        lab.inventory,
        "playbooks/health.yml",
        "-e",
        "dlstack_hosts=all dlstack_burn=1",
    ]
    command = [*(["dlstack", *lab.command] if by == "command" else playbook), "--forks", "1"]
    (lock,) = home.current.parent.glob(".g-*.lock")
    with subprocess.Popen(command, cwd=ROOT, env=environment(), stdin=subprocess.DEVNULL) as process:
        assert eventually(lambda: not any(host.attempt("ls /tmp/hanging").returncode for host in lab.hosts.values()))
        assert subprocess.run(["flock", "--nonblock", lock, "true"]).returncode == 1
        process.send_signal(signal.SIGINT)
    assert process.returncode == (130 if by == "command" else 99) and lab.comes_clean()


def test_gpus_are_never_loaded_with_a_cpu_build(lab, home):
    lab.hosts["one"].become([A100])
    for flags, said in [((), "has torch only for the CPU"), (("--python", home.current), "is a CPU build")]:
        report = lab.burn("--limit", "one", *flags, expect=2)["one"]
        assert said in report["error"]["message"] and verdicts(report) == ["sound"]


def test_the_gpu_paths_with_a_torch_that_pretends(lab, home):
    """Hosts with different numbers of free GPUs, among them a busy, a slow, a wrong and a hot one."""
    fast = A100.having(generation=4)
    lab.hosts["one"].become([fast, fast.having(job=77), fast.having(throttle=HW_THERMAL), fast])
    lab.hosts["two"].become([A100])
    lab.plant("one", f"import os; os.environ['WRONG'] = {uuid_of(3)!r}\n{PRETENDING}")
    lab.plant("two", f"import os; os.environ['SLOW'] = {uuid_of(0)!r}\n{PRETENDING}")
    reports = lab.burn("--burn", "4", "--python", home.current, expect=1)
    assert troubles(reports["one"]) == {("throttling", 2): "failed", ("load", 3): "failed"}
    assert "under load" in check_named(reports["one"], "throttling", 2)["detail"]
    assert "busy with process 77" in check_named(reports["one"], "load", 1)["reason"]
    assert troubles(reports["two"]) == {("speed", 0): "failed", ("pcie", 0): "warning"}
    measured = check_named(reports["two"], "fleet-all-reduce")["measured"]
    assert (measured["ranks"], measured["busbw_gbps"]) == (3, pytest.approx(measured["algbw_gbps"] * 4 / 3, rel=0.01))
