"""What each command does from start to end, for api.py and the action plugins."""
