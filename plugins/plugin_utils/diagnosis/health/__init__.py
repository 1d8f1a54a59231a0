"""Judges the health of GPUs: by the doctor's rules, by what they compute, and by each other. It is pure."""
