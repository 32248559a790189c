# A service that the site has not started stays off.

- name: Restart the launcher
  shell: systemctl daemon-reload; ! systemctl is-active --quiet launcher || systemctl restart launcher

- name: Restart Determined's master
  shell: systemctl daemon-reload; ! systemctl is-active --quiet determined-master || systemctl restart determined-master
