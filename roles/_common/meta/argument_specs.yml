---
argument_specs:
  main:
    short_description: Steps that the other roles share
    options: {}
