"""`dlstack health`: the check as a Python function, and its text."""
