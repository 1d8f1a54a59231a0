"""What `dlstack health` does. Every command loads this module, so each function imports what it needs."""
