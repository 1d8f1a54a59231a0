"""Reads a project's own list of packages."""
