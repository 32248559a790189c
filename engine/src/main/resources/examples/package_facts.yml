- name: List the installed packages
  package_facts:

- name: Show munge's version
  debug:
    msg: "munge is at {{ ansible_facts.packages.munge[0].version }}"
  when: "'munge' in ansible_facts.packages"
