"""Reads a host, for the probe and the doctor alike. It changes nothing, and runs on Python 3.5."""
