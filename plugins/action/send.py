"""Ansible's `copy`, for a file so large that its progress should be shown."""

from ansible.plugins.action import copy

from ..plugin_utils.tasks.progress import Sending


class ActionModule(Sending, copy.ActionModule):
    pass
