"""Writes an installed stack as a file for another tool. All of it is pure, and each format has a module."""

FORMATS = ("requirements", "pylock", "conda", "dockerfile")
