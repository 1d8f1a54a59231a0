"""Ansible's `unarchive`, for a file so large that its progress should be shown."""

from ansible.plugins.action import unarchive

from ..plugin_utils.tasks.progress import Sending


class ActionModule(Sending, unarchive.ActionModule):
    pass
