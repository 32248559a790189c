- import_role: {name: packages}
  vars:
    packages_subject: Lmod
    packages_wanted: "{{ lmod_platform.packages }}"

- name: Create the folders for the shells' settings
  file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop:
    - "{{ lmod_platform.csh_file | dirname | dirname }}"
    - "{{ lmod_platform.csh_file | dirname }}"
    - "{{ lmod_bash_env | dirname }}"
  when: item not in ['/etc', '/etc/profile.d']

- name: Give shells and jobs the command "module"
  template:
    src: "{{ item.src }}"
    dest: "{{ item.dest }}"
    owner: root
    group: root
    mode: "{{ item.mode | default('0644') }}"
  loop:
    - {src: profile.sh.j2, dest: /etc/profile.d/00-modulefiles.sh, wanted: "{{ lmod_start != lmod_late_file }}"}
    - {src: late.sh.j2, dest: "{{ lmod_late_file }}", wanted: "{{ lmod_start == lmod_late_file }}"}
    - {src: "{{ 'late' if lmod_start == lmod_late_file else 'cshrc' }}.csh.j2", dest: "{{ lmod_platform.csh_file }}"}
    - {src: job.bash.j2, dest: "{{ lmod_bash_env }}"}
    - {src: job-modules.j2, dest: "{{ lmod_job_program }}", mode: "0755", wanted: "{{ cluster_is_worker }}"}
  loop_control: {label: "{{ item.dest }}"}
  when: item.wanted | default(true)
