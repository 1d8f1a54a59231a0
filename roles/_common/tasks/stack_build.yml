---
- name: Fetch the installers
  dlstack.gpu.host_tools:
    home: "{{ _common_plan.home }}"
    stack: "{{ _common_stack }}"
  register: __common_tools

- name: Bring the bundle to the host
  ansible.builtin.include_tasks: stack_bundle.yml
  when: __common_tools.bundle is defined

- name: Build, check and switch; the current generation works until the switch
  vars:
    __common_generation: &generation
      home: "{{ _common_plan.home }}"
      name: "{{ _common_stack.name }}"
      generation: "{{ __common_found.new_generation }}"
  block:
    - name: Download and install {{ _common_stack.name }}
      dlstack.gpu.stack_build:
        <<: *generation
        stack: "{{ _common_stack }}"
        step: build
      register: __common_finished

    - name: Check the new generation
      ansible.builtin.include_tasks: stack_check.yml
      vars:
        __common_unproven: "{{ __common_found.new_generation }}"
      when: _common_plan.verify

    - name: Switch to the new {{ _common_stack.name }}
      dlstack.gpu.stack_generation:
        <<: *generation
        state: current
        # A damaged generation is kept only for the sake of what was added to it by hand.
        keep_outgoing: "{{ __common_found.state != 'damaged' or __common_finished.left_behind | length > 0 }}"
      register: __common_switched
  always:
    - name: Tidy up
      dlstack.gpu.stack_generation:
        <<: *generation
        state: discarded
      when: __common_switched.generation | default('') != __common_found.new_generation
