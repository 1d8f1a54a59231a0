class ModuleDocFragment:
    DOCUMENTATION = """
options:
  home:
    description: The absolute path of the folder that holds the stacks, such as C(/home/ada/.local/share/dlstack).
    type: str
    required: true
  name:
    description: The stack's name, of letters, digits, dots, hyphens and underscores.
    type: str
    required: true
"""
