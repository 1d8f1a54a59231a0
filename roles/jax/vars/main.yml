---
# Used alone, the role builds every stack of its own plan, even those of a lock that another framework leads.
__jax_plan: "{{ jax_plan or stack_result.plan }}"
