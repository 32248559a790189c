- name: Check the packages that add repositories
  assert:
    that: >-
      [repositories_epel_package, repositories_openhpc_package] | select | map('string')
      | reject('match', '([\w.+-]+|(/|https://|http://)\S+\.rpm)\Z') | list == []
    fail_msg: >-
      repositories_epel_package and repositories_openhpc_package must each be a package's name, or the URL or absolute
      path of an .rpm file.
    quiet: true
  any_errors_fatal: true

- name: Check that OpenHPC is built for this release
  assert:
    that:
      - repositories_major in repositories_platform.openhpc
      - ansible_facts.distribution_version is version(repositories_platform.openhpc[repositories_major].oldest, '>=')
    fail_msg: >-
      {{ inventory_hostname }} runs {{ ansible_facts.distribution }} {{ ansible_facts.distribution_version }}, but OpenHPC
      needs {{ repositories_platform.openhpc.values() | map(attribute='oldest') | join(' or ') }} and their later updates.
      Update it, or set slurm_source: distribution.
    quiet: true
  any_errors_fatal: true
  when: slurm_source == 'openhpc' and not repositories_openhpc_package

- import_tasks: list_dnf.yml

- name: Check that CRB can be had
  assert:
    that: repositories_matching | length > 0
    fail_msg: >-
      {{ inventory_hostname }} does not know the repository CodeReady Builder (CRB or PowerTools), which EPEL's packages need.
      {{ "It comes with a subscription: run 'subscription-manager register' there." if ansible_facts.distribution == 'RedHat'
         else 'Put its entry back into /etc/yum.repos.d.' }}
      If the node's own repositories hold all that is needed, set repositories_enabled: false.
    quiet: true
  vars:
    repository: "{{ repositories_crb }}"
  any_errors_fatal: true
