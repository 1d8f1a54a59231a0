"""The reboot's own task, in a container whose `reboot` is a stand-in."""

import json

from containers import Container
from images import image
from support.playing import play

# As when the network goes down before sshd does: the connection is neither answered nor closed.
FALL_SILENT = r"""
cat > /usr/sbin/reboot <<'END'
#!/bin/sh
echo "$LC_OWN" > /run/rebooted
END
cat > /usr/local/bin/cat <<'END'
#!/bin/sh
[ "$1" = /proc/sys/kernel/random/boot_id ] && [ -e /run/rebooted ] || exec /bin/cat "$@"
if mkdir /run/silenced 2>/dev/null; then
    kill -STOP $(grep -l '^sshd: tester' /proc/[0-9]*/cmdline | cut -d/ -f3)
fi
echo another boot
END
chmod +x /usr/sbin/reboot /usr/local/bin/cat
"""


def test_a_connection_that_the_host_leaves_open_does_not_hold_the_run_for_good(tmp_path):
    host = Container(tmp_path / "host").start(image("debian12-sudo"))
    try:
        host.sh(FALL_SILENT)
        task = {"include_role": {"name": "dlstack.gpu._common", "tasks_from": "reboot"}}
        own = {"ansible_ssh_extra_args": "-o SetEnv=LC_OWN={{ 'kept' }}"}
        (playbook := tmp_path / "reboot.yml").write_text(
            json.dumps([{"hosts": "all", "gather_facts": False, "timeout": 180, "vars": own, "tasks": [task]}])
        )
        assert play(host, playbook, dlstack_reboot=True, _common_reasons=["a test asks for it"]) == 1
        assert host.sh("ls -d /run/silenced; cat /run/rebooted") == "/run/silenced\nkept\n"
    finally:
        host.stop()
