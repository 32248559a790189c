- block:
    - import_tasks: mount.yml
  rescue:
    - include_tasks: sideline.yml
      when: cluster_is_worker and not ansible_check_mode

    - name: Stop on this host
      fail:
        msg: The shares are not ready on {{ inventory_hostname }}. Mend what is reported above and run again.

- name: Remove the scripts, now that nothing is shared
  file:
    path: "{{ item }}"
    state: absent
  loop: ["{{ shared_storage_scripts }}/hpcplay-merge", "{{ shared_storage_script }}"]
  when: not cluster_shares and not shared_storage_exports
