"""Diagnoses a host from its details. Each rule takes a HostReport, and yields what it observes."""
