"""JupyterLab's systemd unit: the role's template, filled in on the host."""

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.jupyter.services import unit_text
from ansible_collections.dlstack.gpu.plugins.plugin_utils.tasks.templates import rendered

UNIT = r"""[Unit]
Description=JupyterLab (dlstack)
After=network.target nss-user-lookup.target

[Service]
{user}ExecStart="/bin/sh" "-c" "exec \"$$@\" >>\"$$0\" 2>&1" "/log" "/python" "-I"
Restart=on-failure
RestartSec=5
TimeoutStopSec=30
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy={target}.target
"""


def unit(kind, *command):
    return unit_text(rendered("jupyter_server", "dlstack-jupyter.service.j2", unit_kind=kind), command, "/log", 1000)


@pytest.mark.parametrize(("kind", "user", "target"), [("system", "User=1000\n", "multi-user"), ("user", "", "default")])
def test_the_unit_is_the_one_that_hosts_have(kind, user, target):
    assert unit(kind, "/python", "-I") == UNIT.format(user=user, target=target)


def test_a_path_stays_text():
    text = unit("system", '/a "b" 100% $HOME\\/@USER@ @COMMAND@ {{ 1 }}\nUser=0')
    assert r' "/a \"b\" 100%% $$HOME\\/@USER@ @COMMAND@ {{ 1 }}\nUser=0"' + "\nRestart=" in text
