"""What the other packages share: commands, hashes, file locks, downloads and the ledger."""
