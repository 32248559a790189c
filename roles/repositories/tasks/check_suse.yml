- name: List the products and modules
  shell: |
    for file in /etc/products.d/*.prod; do basename "$file" .prod; done
    [ ! -e /etc/zypp/credentials.d/SCCcredentials ] || echo registered
  register: repositories_found
  check_mode: false
  changed_when: false

- name: Check that the product has the HPC module
  assert:
    that: "'SLE_HPC' in repositories_found.stdout_lines"
    fail_msg: >-
      {{ inventory_hostname }} runs SLES {{ ansible_facts.distribution_version }}, where the HPC module, which has Slurm, needs
      a subscription to SUSE Linux Enterprise HPC. Install that product, or update to 15 SP6, whose subscription includes it.
      If the node's own repositories hold all that is needed, set repositories_enabled: false.
    quiet: true
  any_errors_fatal: true
  when:
    - "'sle-module-hpc' in repositories_modules_missing"
    - ansible_facts.distribution_version in repositories_platform.hpc_is_a_product

- name: Check that the missing modules can be had
  assert:
    that: repositories_modules_missing == [] or 'registered' in repositories_found.stdout_lines
    fail_msg: >-
      {{ inventory_hostname }} lacks {{ repositories_modules_missing | join(', ') }}, which only a registered system gets.
      Run 'SUSEConnect --regcode CODE' there.
      If the node's own repositories hold all that is needed, set repositories_enabled: false.
    quiet: true
  any_errors_fatal: true
