shared_storage_platforms:
  Debian:
    server_packages: [nfs-kernel-server]
    server_unit: nfs-server
    clients:
      nfs: [nfs-common]
      nfs4: [nfs-common]
      ceph: [ceph-common]
      glusterfs: [glusterfs-client]
      cifs: [cifs-utils]
      lustre: []
    # What the role's scripts use, and a minimal installation may lack.
    tools: []
  RedHat:
    server_packages: [nfs-utils]
    server_unit: nfs-server
    clients:
      nfs: [nfs-utils]
      nfs4: [nfs-utils]
      ceph: []
      glusterfs: [glusterfs-fuse]
      cifs: [cifs-utils]
      lustre: []
    tools: [tar, diffutils]
  Suse:
    server_packages: [nfs-kernel-server]
    server_unit: nfs-server
    clients:
      nfs: [nfs-client]
      nfs4: [nfs-client]
      ceph: [ceph-common]
      glusterfs: []
      cifs: [cifs-utils]
      lustre: []
    tools: [tar, diffutils]
shared_storage_platform: "{{ shared_storage_platforms[ansible_facts.os_family] }}"

# The modes of new folders. Any other gets 0755.
shared_storage_modes:
  /scratch: "1777"
  /clusterfs: "1777"

shared_storage_scripts: /usr/local/libexec/hpcplay
shared_storage_script: "{{ shared_storage_scripts }}/hpcplay-shares"
shared_storage_unit_file: /etc/systemd/system/hpcplay-shares.service
shared_storage_exports_file: /etc/exports.d/hpcplay.exports
# A copy of the file as the server last read it.
shared_storage_exports_loaded: /var/lib/nfs/hpcplay.exports

shared_storage_server: "{{ groups.storage | default([]) | first | default('') }}"
shared_storage_exports: "{{ shared_storage_plan.exports[inventory_hostname] | default({}) }}"
shared_storage_mounts: "{{ shared_storage_node.shares | rejectattr('standing', 'eq', 'served') | list }}"
shared_storage_clients: "{{ shared_storage_mounts | map(attribute='packages') | flatten | unique | list }}"
shared_storage_export_words: "{{ [shared_storage_export_options] | flatten | join(',') | replace(' ', '') }}"

# The SELinux boolean that lets sshd read keys on each type of file system, and those of the mounts that hold homes.
shared_storage_home_booleans:
  nfs: use_nfs_home_dirs
  nfs4: use_nfs_home_dirs
  cifs: use_samba_home_dirs
  glusterfs: use_fusefs_home_dirs
shared_storage_booleans: >-
  {% set folders = ['/home', cluster_users_home] + cluster_users_plan.homes | default({}) | list -%}
  {% set booleans = [] -%}
  {% for share in shared_storage_mounts if share.type in shared_storage_home_booleans -%}
  {% if share.holds_home or folders | select('match', share.path | regex_escape ~ '(/|$)') | list -%}
  {% do booleans.append(shared_storage_home_booleans[share.type]) -%}
  {% endif -%}
  {% endfor -%}
  {{ booleans | unique | list }}

# The daemons that wait for the mounts. The controller does so only if they hold shared_storage_path.
shared_storage_waiting:
  slurmd: "{{ cluster_is_worker and shared_storage_mounts | length > 0 }}"
  slurmctld: "{{ cluster_is_controller and shared_storage_holder in shared_storage_mounts | map(attribute='path') }}"

# The rest is for other roles, and needs nothing but the inventory.

shared_storage_entries: "{{ cluster_shares or [] }}"

# The paths of all shares, and of those that the storage host exports.
shared_storage_all_paths: >-
  {{ (shared_storage_entries | select('string') | list
      + shared_storage_entries | select('mapping') | map(attribute='path') | list)
     | map('regex_replace', '/$', '') | list }}
shared_storage_exported_paths: >-
  {{ shared_storage_all_paths | difference(
       shared_storage_entries | select('mapping') | selectattr('source', 'defined') | selectattr('source')
       | map(attribute='path') | map('regex_replace', '/$', '') | list) }}

# The mount points that this host must have.
shared_storage_paths: >-
  {{ shared_storage_all_paths | reject('in', shared_storage_exported_paths if cluster_is_storage else []) | list }}

# Where shared_storage_path lies. The server is empty unless it is the storage host. The keeper is the host on which
# root may write there.
shared_storage_place:
  shared: "{{ shared_storage_holder != '' }}"
  path: "{{ shared_storage_holder }}"
  server: "{{ shared_storage_server if shared_storage_holder in shared_storage_exported_paths else '' }}"
  keeper: "{{ shared_storage_server if shared_storage_holder in shared_storage_exported_paths else cluster_head }}"
shared_storage_writes: "{{ not shared_storage_place.shared or inventory_hostname == shared_storage_place.keeper }}"

shared_storage_holder: >-
  {% set found = namespace(path='') -%}
  {% for path in shared_storage_all_paths if (shared_storage_path ~ '/').startswith(path ~ '/') -%}
  {% set found.path = path -%}
  {% endfor -%}
  {{ found.path }}
