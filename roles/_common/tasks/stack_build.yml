---
- name: Fetch the installers
  dlstack.gpu.host_tools:
    home: "{{ _common_plan.home }}"
    stack: "{{ _common_stack }}"
  become: "{{ _common_plan.become | default(omit) }}"
  register: __common_tools

- name: Build, check and switch; a generation that works stays in use until the new one has passed
  vars:
    __common_generation: &generation
      home: "{{ _common_plan.home }}"
      name: "{{ _common_stack.name }}"
      generation: "{{ __common_found.new_generation }}"
    __common_is_on_trial: "{{ __common_tried.generation | default('') == __common_found.new_generation }}"
  block:
    - name: Bring the bundle to the host
      ansible.builtin.include_tasks: stack_bundle.yml
      when: __common_tools.bundle is defined

    - name: Download and install {{ _common_stack.name }}
      dlstack.gpu.stack_build:
        <<: *generation
        stack: "{{ _common_stack }}"
        step: build
        reuse: "{{ __common_found.state == 'outdated' }}"
      become: "{{ _common_plan.become | default(omit) }}"

    # With nothing to lose by it, a long build is kept even if a check fails or is cut short.
    - name: Keep the new {{ _common_stack.name }}
      dlstack.gpu.stack_generation:
        <<: *generation
        state: on_trial
        replaces: &replaces "{{ _common_stack.change.replaces | default('') }}"
        keep_outgoing: "{{ __common_found.state != 'damaged' and _common_stack.tries is undefined }}"
      become: "{{ _common_plan.become | default(omit) }}"
      register: __common_tried
      when: _common_plan.verify and not __common_found.may_work

    - name: Check the new generation
      ansible.builtin.include_tasks: stack_check.yml
      vars:
        __common_unproven: "{{ __common_found.new_generation }}"
      when: _common_plan.verify

    - name: Switch to the new {{ _common_stack.name }}
      dlstack.gpu.stack_generation:
        <<: *generation
        state: current
        replaces: *replaces
        keep_outgoing: "{{ __common_found.state != 'damaged' }}"
      become: "{{ _common_plan.become | default(omit) }}"
      register: __common_switched
      when: not __common_is_on_trial and not __common_is_mended
  always:
    - name: Tidy up
      dlstack.gpu.stack_generation:
        <<: *generation
        state: discarded
      become: "{{ _common_plan.become | default(omit) }}"
      when: not __common_is_on_trial and __common_switched.generation | default('') != __common_found.new_generation

    # After a failed check, the play does not get as far as the role jupyter.
    - name: Offer the unproven stack in Jupyter
      dlstack.gpu.jupyter_kernel:
        home: "{{ _common_plan.home }}"
        name: "{{ _common_stack.name }}"
        shared: "{{ _common_plan.shared is defined }}"
      become: "{{ _common_plan.become | default(omit) }}"
      when:
        - __common_is_on_trial and __common_checked.proven | default(true) is false
        - _common_stack.name in _common_plan.kernels and 'dlstack.gpu.jupyter' in ansible_play_role_names

    - name: Offer the unproven stack to every user
      ansible.builtin.include_tasks: stack_share.yml
      vars:
        _common_name: "{{ _common_stack.name }}"
      when: _common_plan.shared is defined and __common_is_on_trial and __common_checked.proven | default(true) is false
