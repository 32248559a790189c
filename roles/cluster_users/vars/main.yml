cluster_users_platforms:
  Debian:
    closed_shell: /usr/sbin/nologin
  RedHat:
    closed_shell: /sbin/nologin
  Suse:
    closed_shell: /sbin/nologin
cluster_users_platform: "{{ cluster_users_platforms[ansible_facts.os_family] }}"

# Empty lists are still work if they once had users, who must now be closed.
cluster_users_wanted: "{{ not (cluster_users_ledger.stat is defined and not cluster_users_ledger.stat.exists) }}"

# Whether some host lacked the share with the homes when the run began.
cluster_users_homes_were_unmounted: >-
  {{ cluster_active | map('extract', hostvars) | selectattr('shared_storage_node', 'defined')
     | map(attribute='shared_storage_node.shares') | flatten | selectattr('standing', 'eq', 'unmounted')
     | selectattr('path', 'eq', shared_storage_holder) | list | length > 0 }}

# The site's list, with Determined's user if that is to be added.
cluster_users_all: "{{ (cluster_users or []) + [determined_user] if determined_adds_user | default(false) else cluster_users }}"
