- name: Install Lmod, from a repository that is otherwise off
  yum:
    name: Lmod
    enablerepo: epel
