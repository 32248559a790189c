# These systems keep each MPI in a folder of its own. This one comes last, so that a loaded module's MPI wins.

- name: Let shells and programs find Open MPI
  copy:
    content: "# Written by hpcplay, for cluster_mpi.\n{{ item.line }}\n"
    dest: "{{ item.dest }}"
    mode: "0644"
  loop:
    - dest: /etc/profile.d/openmpi.sh
      line: 'case :$PATH: in *:{{ mpi_platform.programs }}:*) ;; *) PATH=$PATH:{{ mpi_platform.programs }} ;; esac'
    - dest: /etc/profile.d/openmpi.csh
      line: 'if (":${PATH}:" !~ *:{{ mpi_platform.programs }}:*) setenv PATH "${PATH}:{{ mpi_platform.programs }}"'
    - dest: /etc/ld.so.conf.d/openmpi.conf
      line: "{{ mpi_platform.libraries }}"
  loop_control: {label: "{{ item.dest }}"}

- name: See whether the loader knows its libraries
  shell: ldconfig -p | grep -qF '=> {{ mpi_platform.libraries }}/'
  register: mpi_loader
  check_mode: false
  changed_when: false
  failed_when: false

- name: Tell the loader
  command: ldconfig
  when: mpi_loader.rc != 0
