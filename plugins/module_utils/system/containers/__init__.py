"""Sets up container engines and the CDI specification for NVIDIA's container toolkit."""
