"""Reads a project: its lists of packages, its install instructions, its imports and its date."""
