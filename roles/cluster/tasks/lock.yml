- import_tasks: require_head.yml

- name: Keep other runs out
  run_lock:
    path: /run/hpcplay-site.lock
  delegate_to: "{{ cluster_head }}"
  run_once: true
  any_errors_fatal: true
