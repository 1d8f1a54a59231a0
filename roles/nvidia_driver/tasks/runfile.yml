---
- name: Download the driver's runfile
  dlstack.gpu.download:
    url: "{{ __nvidia_driver_layer.spec.runfile.url }}"
    sha256: "{{ __nvidia_driver_layer.spec.runfile.sha256 }}"
  become: true
  register: __nvidia_driver_fetched
  when: __nvidia_driver_layer.spec.runfile.url is defined

- name: Copy the driver's runfile to the host
  dlstack.gpu.send:
    src: "{{ __nvidia_driver_layer.spec.runfile.file }}"
    dest: /var/cache/dlstack/files/
    mode: "0644"
  become: true
  when: __nvidia_driver_layer.spec.runfile.file is defined

- name: Run the driver's runfile
  dlstack.gpu.driver:
    state: installed
    runfile: &runfile "{{ __nvidia_driver_fetched.path | default(__nvidia_driver_copy) }}"
    options: "{{ __nvidia_driver_layer.spec.runfile.options }}"
    version: "{{ __nvidia_driver_layer.version }}"
  become: true

- name: Delete the host's copy of the runfile
  ansible.builtin.file:
    path: *runfile
    state: absent
  become: true
