---
plan_profile: ""
plan_request: {}
plan_for: ""
plan_role_variables: true
plan_bring_python: false
plan_end_if_settled: false
