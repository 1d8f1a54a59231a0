---
argument_specs:
  main:
    short_description: Probe the host, choose versions, check that they can be installed, resolve them and show the plan
    options:
      plan_profile:
        description: The profile for hosts that have no dlstack_profile.
        type: str
        default: ""
      plan_request:
        description: Values for dlstack_* variables that outrank the play's own, for this one call.
        type: dict
        default: {}
      plan_for:
        description: Plan only what this role does when it is used alone. Empty means all that the host is to have.
        type: str
        default: ""
      plan_role_variables:
        description: Whether the other roles' variables, such as pytorch_version, are part of the request.
        type: bool
        default: true
      plan_bring_python:
        description: The play goes on to apply the plan, so the role may bring a Python for Ansible and begin to download. Without this, it changes nothing.
        type: bool
        default: false
      plan_end_if_settled:
        description: End the play for a host that needs neither a change nor a check. Roles and tasks of your own that follow are then skipped too.
        type: bool
        default: false
