- name: List dnf's repositories
  shell: find /etc/yum.repos.d/ -maxdepth 1 -name '*.repo' -exec awk {{ lookup('file', 'sections.awk') | quote }} {} +
  register: repositories_found
  check_mode: false
  changed_when: false
  failed_when: false
