"""Runs a playbook, shows its progress and keeps its log."""
