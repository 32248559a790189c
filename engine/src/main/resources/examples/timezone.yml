- name: Give all nodes one time zone, so that their logs agree
  timezone:
    name: Europe/Berlin
