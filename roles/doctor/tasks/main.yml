- import_role: {name: cluster, tasks_from: groups}

# A host that is down or stuck is a finding, and must not end the run.
- ignore_unreachable: true
  ignore_errors: true
  check_mode: false
  timeout: 180
  block:
    - name: Examine the host
      slurm_examination:
        daemons: >-
          {{ (['slurmctld'] if cluster_is_controller else []) + (['slurmd'] if cluster_is_worker else [])
             + (['slurmdbd'] if cluster_is_accounting else []) }}
        uses_slurm: "{{ cluster_uses_slurm }}"
        mounts: "{{ doctor_mounts }}"

    # Equal files do not prove that the daemons use equal keys.
    - name: Make a credential on the head
      command: munge --no-input
      register: doctor_credential
      changed_when: false
      failed_when: false
      no_log: true
      when: cluster_is_head and doctor_examination is defined

    - name: Decode it on each node
      shell:
        cmd: unmunge --no-output
        stdin: "{{ hostvars[cluster_head].doctor_credential.stdout | default('', true) or 'MUNGE::' }}"
      register: doctor_decoded
      changed_when: false
      failed_when: false
      no_log: true
      when: cluster_uses_slurm and doctor_examination is defined

- run_once: true
  vars:
    doctor_hosts: "{{ (groups.head + ansible_play_hosts) | unique | select('in', ansible_play_hosts) | list }}"
    doctor_variables: "{{ doctor_hosts | map('extract', hostvars) | list }}"
  block:
    - name: Name the faults
      slurm_diagnosis:
        examinations: "{{ dict(doctor_hosts | zip(doctor_variables | map(attribute='doctor_examination') | map('default', none))) }}"
        decoded: "{{ dict(doctor_hosts | zip(doctor_variables | map(attribute='doctor_decoded.rc', default=0))) }}"
      register: doctor_diagnosis

    - name: Fail if there is any
      fail:
        msg: "Found: {{ doctor_diagnosis.findings | map(attribute='subject') | unique | join(', ') }}. The causes and fixes are above."
      when: doctor_diagnosis.findings | length > 0
