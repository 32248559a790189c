- name: Look for the admin node's software
  shell: |
    export LC_ALL=C
    echo "java: $(java -version 2>&1 | grep -m 1 ' version ')"
    exec 2>/dev/null
    echo "python: $(for python in python3 /usr/bin/python3.? /usr/bin/python3.??; do "${python##*/}" -V; done | sort -V | tail -n 1)"
    echo "podman: $(podman --version)"
    command -v podman >/dev/null ||
      {{ determined_platform.offered_podman }} | sed -n 's/^Version *:/offered:/p' | sort -V | tail -n 1
    ! command -v determined-master >/dev/null || echo 'master: installed'
  register: determined_survey
  check_mode: false
  changed_when: false
