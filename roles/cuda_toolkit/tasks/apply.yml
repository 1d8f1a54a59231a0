---
# The cudnn and tensorrt roles take the same steps. Which of them a layer needs is in its plan.
- name: Install the layer
  become: true
  vars:
    __cuda_toolkit_spec: "{{ system_layer.spec }}"
    __cuda_toolkit_title: "{{ system_layer.spec.title }} {{ system_layer.version }}"
  block:
    - name: Claim the folders of {{ __cuda_toolkit_title }}
      dlstack.gpu.system_files:
        layer: "{{ system_layer.name }}"
        claims: "{{ __cuda_toolkit_spec.claims }}"
      when: __cuda_toolkit_spec.claims | length > 0

    - name: Make a folder for your files
      ansible.builtin.file:
        path: "{{ __cuda_toolkit_spec.cache }}"
        state: directory
        mode: "0755"
      when: __cuda_toolkit_spec.uploads | length > 0

    - name: Copy your files for {{ __cuda_toolkit_title }}
      dlstack.gpu.send:
        src: "{{ item.from }}"
        dest: "{{ item.to }}"
        mode: "0644"
      loop: "{{ __cuda_toolkit_spec.uploads }}"

    - name: Fetch and check the files of {{ __cuda_toolkit_title }}
      dlstack.gpu.fetch:
        url: "{{ item.url | default(omit) }}"
        path: "{{ item.path | default(omit) }}"
        sha256: "{{ item.sha256 | default(omit) }}"
        folder: "{{ __cuda_toolkit_spec.cache }}"
      loop: "{{ __cuda_toolkit_spec.payload }}"
      register: __cuda_toolkit_fetched

    - name: Install the package that holds the repository of {{ __cuda_toolkit_title }}
      dlstack.gpu.apt:
        layer: "{{ system_layer.name }}"
        sources: "{{ __cuda_toolkit_spec.sources }}"
        packages: "{{ __cuda_toolkit_spec.carrier.packages }}"
        debs: "{{ __cuda_toolkit_spec.carrier.debs }}"
      register: __cuda_toolkit_carrier
      when: __cuda_toolkit_spec.carrier is not none

    - name: Find that repository
      dlstack.gpu.local_repository:
        packages: "{{ __cuda_toolkit_carrier.versions | list }}"
      register: __cuda_toolkit_local
      when: __cuda_toolkit_spec.carrier is not none

    - name: Install packages for {{ __cuda_toolkit_title }}
      dlstack.gpu.apt:
        layer: "{{ system_layer.name }}"
        sources: "{{ __cuda_toolkit_spec.sources + __cuda_toolkit_local.sources | default([]) }}"
        components: "{{ __cuda_toolkit_spec.components }}"
        pins: "{{ __cuda_toolkit_spec.pins }}"
        packages: "{{ __cuda_toolkit_spec.packages }}"
        optional: "{{ __cuda_toolkit_spec.optional }}"
        debs: "{{ __cuda_toolkit_spec.debs }}"
        forbid: "{{ __cuda_toolkit_spec.forbid }}"
      when: (__cuda_toolkit_spec.packages + __cuda_toolkit_spec.debs) | length > 0

    - name: Unpack {{ __cuda_toolkit_title }}
      dlstack.gpu.unpack:
        layer: "{{ system_layer.name }}"
        files: "{{ __cuda_toolkit_fetched.results | map(attribute='path') }}"
        home: "{{ __cuda_toolkit_spec.unpack.home }}"
        series: "{{ __cuda_toolkit_spec.unpack.series | default(omit) }}"
        header: "{{ __cuda_toolkit_spec.unpack.header | default(omit) }}"
      when: __cuda_toolkit_spec.unpack is not none

    - name: Set up the environment of {{ __cuda_toolkit_title }}
      dlstack.gpu.system_files:
        layer: "{{ system_layer.name }}"
        files: "{{ __cuda_toolkit_spec.files }}"
        links: "{{ __cuda_toolkit_spec.links }}"
      when: __cuda_toolkit_spec.files | length > 0

    # Not a handler: after an interrupted run the files are unchanged, and the cache is still stale.
    - name: Update the loader's cache
      ansible.builtin.command: /sbin/ldconfig
      changed_when: false
      when: __cuda_toolkit_spec.files | length > 0

    - name: Delete the installers
      ansible.builtin.file:
        path: "{{ __cuda_toolkit_spec.cache }}"
        state: absent
      when: (__cuda_toolkit_spec.uploads + __cuda_toolkit_spec.payload) | length > 0
