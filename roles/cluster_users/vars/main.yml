cluster_users_platforms:
  Debian:
    closed_shell: /usr/sbin/nologin
cluster_users_platform: "{{ cluster_users_platforms[ansible_facts.os_family] }}"

# Empty lists are still work if they once had users, who must now be closed.
cluster_users_wanted: "{{ not (cluster_users_ledger.stat is defined and not cluster_users_ledger.stat.exists) }}"
