---
stack_request: {}
stack_plan: null
