"""Runs a playbook, and gathers its events into an outcome."""
