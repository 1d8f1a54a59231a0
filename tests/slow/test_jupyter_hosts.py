"""JupyterLab under systemd, on an old host, and on this machine; and a real PyTorch in Chromium."""

import json
import os
import re

import psutil
import pytest
from containers import Container
from images import image
from support.cli import dlstack
from support.gce.cloud import Cloud
from support.gce.guest import Guest
from support.jupyter import Running, chromium, get, new_notebook, run_cell, wait_until

# As old guides advise, and on an address of its own. The last line is a harmless setting, which must count.
OPEN_CONFIG = """
for app in (c.ServerApp, c.NotebookApp):
    app.ip, app.token, app.password, app.certfile = "127.0.0.7", "", "", "/no/such.pem"
c.IdentityProvider.token = ""
c.ContentsManager.allow_hidden = True
"""
TRAINING = """import torch, matplotlib.pyplot as plt
x = torch.linspace(-3, 3, 200)[:, None]
net = torch.nn.Sequential(torch.nn.Linear(1, 32), torch.nn.Tanh(), torch.nn.Linear(32, 1))
adam = torch.optim.Adam(net.parameters(), 0.02)
for _ in range(500):
    loss = (net(x) - x.sin()).square().mean()
    adam.zero_grad(); loss.backward(); adam.step()
print(f"torch {torch.__version__} on {x.device}, loss {loss.item():.5f}")
plt.figure(figsize=(6, 2.4)); plt.plot(x, x.sin(), x, net(x).detach(), "--");"""


class Host(Container):
    def env(self):
        return {"ANSIBLE_SSH_COMMON_ARGS": self.ssh_arguments}

    def tunnel(self, *flags):
        return Running(self.folder, "jupyter", self.address, "--no-browser", *flags, **self.env())

    def dlstack(self, *arguments, **options):
        return dlstack(*arguments, "--host", self.address, **self.env(), **options)


@pytest.fixture(scope="module")
def systemd(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("systemd"))
    init = json.dumps(["sh", "-c", '"$@" & exec /lib/systemd/systemd', "-"])
    host.start(image("systemd-host"), "--systemd=always", f"--entrypoint={init}")
    wait_until(lambda: re.match("running|degraded", host.attempt("systemctl is-system-running").stdout))
    yield host
    host.stop()


def server_pid(host):
    return json.loads(host.sh("cat .local/share/dlstack/jupyter/server.json", "tester") or "{}").get("pid")


def test_the_users_config_is_kept_but_cannot_open_the_server(systemd):
    files = ".jupyter/jupyter_server_config.py .jupyter/jupyter_notebook_config.py"
    systemd.sh(f"mkdir .jupyter 'my $(work)'; touch 'my $(work)/.hidden'; tee {files}", "tester", OPEN_CONFIG.encode())
    with systemd.tunnel("--folder", "my $(work)") as tunnel:
        url = tunnel.url()
        assert "JupyterLab, in /home/tester/my $(work)" in tunnel.said and "enable-linger" in tunnel.said
        assert get(url, "/api/contents", "")[0] == 403
        assert ".hidden" in get(url, "/api/contents")[1]
    assert systemd.sh(f"cat {files}", "tester") == OPEN_CONFIG * 2
    systemd.dlstack("jupyter", "--stop")


def test_a_user_service_outlives_a_dropped_link_and_a_crash(systemd):
    systemd.sh("loginctl enable-linger tester")
    with systemd.tunnel() as tunnel:
        url, pid = tunnel.url(), server_pid(systemd)
        assert "dlstack-jupyter-" in systemd.sh(f"cat /proc/{pid}/cgroup")
        (ssh,) = (child for child in psutil.Process(tunnel.process.pid).children() if child.name() == "ssh")
        ssh.kill()
        tunnel.says("Connected again")
        assert get(url, "/api/status")[0] == 200 and server_pid(systemd) == pid
        assert tunnel.interrupt() == 0

    systemd.sh(f"kill -KILL {pid}")
    wait_until(lambda: server_pid(systemd) not in (None, pid))
    assert "JupyterLab is stopped" in systemd.dlstack("jupyter", "--stop").out
    assert systemd.sh("find .config/systemd -name 'dlstack*'", "tester") == ""
    assert "was not running" in systemd.dlstack("jupyter", "--stop").out


def test_with_sudo_it_is_a_system_service_that_runs_as_the_user(systemd):
    inventory = systemd.write_inventory()
    (inventory.parent / "sudo.yml").write_text("all: {vars: {jupyter_server_sudo: true}}")
    with Running(systemd.folder, "jupyter", "instance", "-i", inventory.parent, "--no-browser") as tunnel:
        assert get(tunnel.url(), "/api/status")[0] == 200
        owner, unit = systemd.sh(f"ps -o user=,unit:60= -p {server_pid(systemd)}").split()
        assert owner == "tester" and systemd.sh(f"systemctl is-enabled {unit}") == "enabled\n"
        systemd.dlstack("jupyter", "--stop")
        assert tunnel.ends() == 0
    assert systemd.sh("find /etc/systemd -name 'dlstack*'") == ""


def test_an_old_host_gets_a_current_lab_and_plots_from_python_3_5(tmp_path):
    host = Host(tmp_path).start(image("old-host"))
    try:
        assert "was not running" in host.dlstack("jupyter", "--stop").out
        with host.tunnel() as tunnel, chromium() as page:
            url = tunnel.url()
            assert "There are no stacks yet" in tunnel.said
            host.dlstack("run", "python==3.5", "--name", "old")
            page.goto(url)
            new_notebook(page, "old")
            output = run_cell(page, "import sys, matplotlib.pyplot as plt; plt.plot([1, 4]); print(sys.version[:3])")
            assert output.inner_text().strip() == "3.5" and output.locator("img").count() == 1
    finally:
        host.stop()


def test_on_this_machine_there_is_no_tunnel(tmp_path):
    home = {"DLSTACK_HOME": tmp_path / "my {{ 6 * 7 }} stacks (é)", "JUPYTER_CONFIG_DIR": tmp_path, "cwd": tmp_path}
    try:
        first, again = (dlstack("jupyter", "--no-browser", "--folder=.", "--json", **home).host for _ in range(2))
        assert again["changed"] == 0 and again["jupyter"]["url"] == first["jupyter"]["url"]
        assert "my {{ 6 * 7 }} stacks" in get(first["jupyter"]["url"], "/api/contents")[1]
        (home["DLSTACK_HOME"] / "jupyter/token").unlink()
    finally:
        stopped = dlstack("jupyter", "--stop", **home)
    assert "JupyterLab is stopped" in stopped.out
    assert not [
        server for server in psutil.process_iter(["cmdline"]) if f"{tmp_path}/my" in str(server.info["cmdline"])
    ]


def test_torch_trains_and_plots_in_chromium_on_a_new_vm(tmp_path):
    """DLSTACK_TEST_SCREENSHOT names a file for the picture in docs/guides/jupyter.md."""
    cloud = Cloud(tmp_path)
    guest = Guest(cloud).boot("debian12-sudo")
    try:
        cloud.dlstack("gce", "create", "trainer", "--gpu", "none", "torch", "--source", "conda-forge", "--yes")
        with cloud.background("jupyter", "trainer", "--no-browser") as tunnel, chromium() as page:
            page.goto(tunnel.url())
            page.get_by_role("button", name="No", exact=True).click()  # Jupyter's offer of news
            new_notebook(page, "torch")
            page.keyboard.press("Control+b")
            output = run_cell(page, TRAINING)
            assert float(output.inner_text().split()[-1]) < 0.01 and output.locator("img").count() == 1
            page.screenshot(path=os.environ.get("DLSTACK_TEST_SCREENSHOT", tmp_path / "jupyter.png"))
    finally:
        guest.stop()
