class ModuleDocFragment:
    DOCUMENTATION = """
options: {}
attributes:
  check_mode:
    description: Under C(--check), it says whether it would change something, and leaves the host as it is.
  diff_mode:
    description: Under C(--diff), it shows what it changes, or in check mode would change.
"""

    READ_ONLY = """
options: {}
attributes:
  check_mode:
    description: Under C(--check), it says whether it would change something, and leaves the host as it is.
    support: full
    details: It changes nothing in any mode.
  diff_mode:
    description: Under C(--diff), it shows what it changes, or in check mode would change.
    support: N/A
    details: It changes nothing in any mode.
"""
