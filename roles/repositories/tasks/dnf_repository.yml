# Adds the repository if the node does not know it, and otherwise switches it on.

# The package is what brings the project's key.
- name: Add {{ repository.name }}
  dnf:
    name: "{{ repository.package }}"
    disable_gpg_check: "{{ '/' in repository.package }}"
  when: repositories_matching | length == 0

- when: repositories_matching | length > 0 and repositories_matching | selectattr('enabled') | list == []
  vars:
    repositories_section: "{{ repositories_matching | first }}"
    repositories_subscribed: "{{ repositories_section.file | basename == 'redhat.repo' }}"
  block:
    - name: Switch {{ repository.name }} on through the subscription
      command:
        argv: [subscription-manager, repos, "--enable={{ repositories_section.id }}"]
      when: repositories_subscribed

    - name: Switch {{ repository.name }} on
      replace:
        path: "{{ repositories_section.file }}"
        regexp: (^\[{{ repositories_section.id | regex_escape }}\].*\n(?:(?!\[).*\n)*?)enabled\s*=.*
        replace: \1enabled=1
      when: not repositories_subscribed
