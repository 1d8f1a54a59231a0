"""Reads what ansible-playbook prints under --diff."""

import re


def changed_lines(output):
    """Return by subject the lines that Ansible's diffs add and remove."""
    found = {}
    for subject, lines in re.findall(
        r"^\+\+\+ after: (.*?)(?: \(absent\))?\n((?:[-+@ \\].*\n)*)", output, re.MULTILINE
    ):
        found.setdefault(subject, []).extend(line for line in lines.splitlines() if line[0] in "+-")
    return found
