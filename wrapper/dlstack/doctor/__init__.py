"""Collects the diagnoses for `dlstack doctor`, and shows them."""
