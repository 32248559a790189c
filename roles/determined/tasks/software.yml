# A worker may have got Podman since the checks.
- import_tasks: survey.yml

- import_tasks: versions.yml
  vars:
    determined_judged:
      java: "{{ determined_found.java | default('') }}"
      python: "{{ determined_found.python | default('') }}"
      podman: "{{ determined_found.podman | default('') }}"

- import_role: {name: packages}
  vars:
    packages_subject: the admin node's software
    packages_wanted: >-
      {% set wanted = ['sudo'] -%}
      {% for name in determined_verdict.problems | map(attribute='name') if not determined_supplied[name] -%}
      {% do wanted.extend(determined_platform[name].items()
                          | selectattr('0', 'version', ansible_facts.distribution_version, '<=') | map('last') | list | last) -%}
      {% endfor -%}
      {{ wanted }}
    packages_recommended: false

- include_tasks: supplied.yml
  loop: "{{ ['java', 'python', 'podman'] | map('extract', determined_supplied) | flatten }}"
  loop_control: {loop_var: determined_package}
  vars:
    determined_upgrades: "{{ determined_verdict.problems | map(attribute='name') | map('extract', determined_supplied) | flatten }}"

- import_tasks: survey.yml

- when: not ansible_check_mode and not determined_allow_unsupported | bool
  block:
    - import_tasks: versions.yml
      vars:
        determined_judged:
          slurm: "{{ cluster_node.slurm_version }}"
          java: "{{ determined_found.java | default('') }}"
          python: "{{ determined_found.python | default('') }}"
          podman: "{{ determined_found.podman | default('') }}"

    - name: Check what was installed
      assert:
        that: determined_problems == []
        fail_msg: "{{ determined_problems | join(' ') }} To go on all the same, set determined_allow_unsupported to true."
        quiet: true
