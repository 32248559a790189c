- name: Check the ids of the service accounts
  assert:
    that:
      - >-
        (service_accounts | map(attribute='uid') | list + service_accounts | map(attribute='gid') | list)
        | map('string') | reject('match', '[1-9][0-9]{0,8}\Z') | list == []
      - slurm_uid | int != munge_uid | int and slurm_gid | int != munge_gid | int
    fail_msg: slurm_uid, slurm_gid, munge_uid and munge_gid must be numbers above 0, and differ between the accounts.
    quiet: true
  run_once: true

# Prints "taken: ..." for an id that belongs to somebody else, "renumber: NAME" for an account with other ids, and
# "passwd: NAME" for one that exists.
- name: Look up the service accounts
  shell: |
    look() { # database, name, wanted id
      holder=$(getent "$1" "$3") && [ "${holder%%:*}" != "$2" ] && echo "taken: id $3 for $2 is ${holder%%:*}'s in $1"
      getent "$1" "$2" >/dev/null && echo "$1: $2" && [ -z "$holder" ] && echo "renumber: $2"
      return 0
    }
    {% for account in service_accounts %}
    look passwd {{ account.name }} {{ account.uid | int }}
    look group {{ account.name }} {{ account.gid | int }}
    {% endfor %}
  register: service_accounts_found
  check_mode: false
  changed_when: false

- name: Check that their ids are free
  assert:
    that: "'taken: ' not in service_accounts_found.stdout"
    fail_msg: >-
      On {{ inventory_hostname }},
      {{ service_accounts_found.stdout_lines | select('match', 'taken: ') | map('replace', 'taken: ', '') | join('; ') }}.
      Set slurm_uid, slurm_gid, munge_uid or munge_gid to an id that is free on every node.
    quiet: true
  any_errors_fatal: true
