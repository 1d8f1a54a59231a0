"""Runs the health check's programs on a host, on Python 3.5. The controller decides on which GPUs, and judges."""
