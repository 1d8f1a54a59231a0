"""Gives the doctor a log as text."""

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log import diagnose_blocks
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.log_text import BLOCK


def diagnose_text(text):
    return diagnose_blocks(text[start : start + BLOCK] for start in range(0, len(text), BLOCK))


def causes(text):
    return [finding.cause for finding in diagnose_text(text)]
