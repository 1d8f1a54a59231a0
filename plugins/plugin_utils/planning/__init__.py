"""Puts the parts together: a request and a host's facts, or a lock, give a plan."""
