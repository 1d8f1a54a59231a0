"""Locks, the bundles that carry them to hosts with no network, and a host's drift from a lock or a request."""
