- name: List the largest homes, with a pipe and a redirection
  shell: du -s /home/* | sort -rn | head >/var/log/largest-homes
