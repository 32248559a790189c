- name: Start a burn-in test, and go on meanwhile
  command: /opt/site/bin/burn-in
  async: 3600
  poll: 0
  register: burn_in

- name: Wait for its end
  async_status:
    jid: "{{ burn_in.ansible_job_id }}"
  register: outcome
  until: outcome.finished
  retries: 1800
  delay: 2
