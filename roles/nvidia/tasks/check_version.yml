- name: Compare the NVIDIA driver with what Determined needs
  determined_versions:
    versions: {nvidia_driver: "{{ cluster_gpus.version }}"}
  register: nvidia_verdict

- name: Name the workers on which it is too old
  warn:
    msg: >-
      Determined needs the NVIDIA driver {{ nvidia_old[0].nvidia_verdict.problems[0].needed }}; found
      {{ nvidia_old | map(attribute='nvidia_verdict.problems.0.found') | unique | join(' and ') }} on
      {{ nvidia_old | map(attribute='inventory_hostname') | nodeset }}. A driver in use is never replaced: remove it and
      reboot, and then nvidia_driver: true installs a later one, or the one in nvidia_driver_packages.
  vars:
    nvidia_old: >-
      {{ cluster_active | map('extract', hostvars) | selectattr('nvidia_verdict.problems', 'defined')
         | selectattr('nvidia_verdict.problems') | list }}
  when: nvidia_old | length > 0
  run_once: true
