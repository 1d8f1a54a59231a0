---
# Molecule looks for a scenario of this name in every run. It shows that this machine can run the others.
scenario:
  test_sequence: [create, converge, destroy]
