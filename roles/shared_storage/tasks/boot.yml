- name: Mount the shares at boot
  mount:
    path: "{{ item.path }}"
    src: "{{ item.source }}"
    fstype: "{{ item.type }}"
    opts: "{{ item.options }}"
    state: present
  loop: "{{ shared_storage_mounts | selectattr('keeps_line') | list }}"
  loop_control: {label: "{{ item.path }}"}

- when: shared_storage_mounts | length > 0
  block:
    - name: Keep trying at boot, until their servers are up
      template:
        src: hpcplay-shares.service.j2
        dest: "{{ shared_storage_unit_file }}"
        mode: "0644"

    - name: Enable that
      systemd:
        name: hpcplay-shares
        enabled: true
      register: shared_storage_waiter

- vars:
    shared_storage_path: "{{ slurm_state_dir }}"
    shared_storage_daemons: "{{ shared_storage_waiting | dict2items | selectattr('value') | map(attribute='key') | list }}"
  block:
    - name: Create the folders for the daemons' settings
      file:
        path: /etc/systemd/system/{{ item }}.service.d
        state: directory
        mode: "0755"
      loop: "{{ shared_storage_daemons }}"

    - name: Let Slurm wait for the shares
      template:
        src: wait.conf.j2
        dest: /etc/systemd/system/{{ item }}.service.d/shares.conf
        mode: "0644"
      loop: "{{ shared_storage_daemons }}"

    - name: Look for waiting that is no longer needed
      shell: |
        {% for daemon in shared_storage_waiting | reject('in', shared_storage_daemons) %}
        ls /etc/systemd/system/{{ daemon }}.service.d/shares.conf
        {% endfor %}
        {% if not shared_storage_mounts %}
        ls /etc/systemd/system/multi-user.target.wants/hpcplay-shares.service {{ shared_storage_unit_file }}
        {% endif %}
        true
      register: shared_storage_leftovers
      check_mode: false
      changed_when: false

    - name: Stop waiting for shares, now that there are none
      systemd:
        name: hpcplay-shares
        state: stopped
      when: shared_storage_unit_file in shared_storage_leftovers.stdout_lines

    - name: Remove the files of that waiting
      file:
        path: "{{ item }}"
        state: absent
      loop: "{{ shared_storage_leftovers.stdout_lines }}"

- name: Make systemd read the units and /etc/fstab
  systemd:
    daemon_reload: true

# A wait that is under way has the paths that it started with, and holds Slurm back for one that is no longer shared.
- name: Wait for today's shares only
  systemd:
    name: hpcplay-shares
    state: restarted
    no_block: true
  when: shared_storage_waiter.status.ActiveState | default('') == 'activating'
