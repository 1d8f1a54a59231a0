"""Reads a project's folder without running it, for the plan on the controller and for the checks on a host."""
