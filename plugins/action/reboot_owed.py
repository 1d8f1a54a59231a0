"""Ends the run with the outcome that a reboot is owed."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.model.errors import DlstackError, listed
from ..plugin_utils.tasks.action import Action
from ..plugin_utils.tasks.gpu_jobs import running_jobs, wait_for_jobs
from ..plugin_utils.tasks.host import Host


class RebootOwed(DlstackError):
    exit_code = 4


class ActionModule(Action):
    """Returns only where Ansible is to reboot the host and go on."""

    def act(self, args: dict[str, Any]) -> dict[str, Any]:
        owed = f"A reboot is owed: {listed(args['reasons'])}."
        if args.get("at_the_console"):
            # Unattended, the boot would pass the question by.
            raise RebootOwed(f"{owed} {args['at_the_console']}")
        if not self.flag("dlstack_reboot"):
            raise RebootOwed(f"{owed} Reboot and run the same command again, or add --reboot.")
        if self.flag("dlstack_wait") and not self._task.check_mode:
            wait_for_jobs(self)
        elif jobs := running_jobs(self):
            raise RebootOwed(f"{owed} It would end a GPU job: {listed(jobs)}. Try again later, or add --wait.")
        if self.is_local and not self._task.check_mode:
            # The run would end with the machine that it runs on.
            done = Host(self).shell("PATH=$PATH:/usr/sbin:/sbin shutdown -r +1")
            when = "It could not be scheduled: reboot by hand" if done["rc"] else "This machine reboots in a minute"
            raise RebootOwed(f"{owed} {when}. Then run the same command again.")
        return {}
