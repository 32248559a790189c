- name: Purge old scratch files every night
  cron:
    name: purge scratch
    cron_file: scratch
    user: root
    hour: "3"
    minute: "15"
    job: find /scratch -xdev -type f -atime +30 -delete
