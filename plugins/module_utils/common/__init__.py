"""What the other packages share: commands, files, hashes, locks, downloads, diffs and the ledger."""
