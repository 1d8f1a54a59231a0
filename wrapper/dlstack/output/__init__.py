"""Renders progress and outcomes."""
