"""A stand-in for NVIDIA's download site. docs/reference/evidence.md says what it can and cannot show."""
