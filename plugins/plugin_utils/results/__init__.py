"""What a run found on each host, and the public JSON that reports it."""
