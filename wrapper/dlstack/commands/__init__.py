"""One module for each command, named as it is typed. Each turns its flags into variables, and prints the outcome."""
