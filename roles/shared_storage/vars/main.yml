shared_storage_paths: >-
  {{ cluster_shares | select('string') | list + cluster_shares | select('mapping') | map(attribute='path') | list }}

# Where shared_storage_path lies. The server is empty unless it is the storage host. The keeper is the host on which
# root may write there.
shared_storage_place:
  shared: "{{ shared_storage_holder != '' }}"
  path: "{{ shared_storage_holder }}"
  server: "{{ groups.storage[0] if shared_storage_holder in cluster_shares else '' }}"
  keeper: "{{ groups.storage[0] if shared_storage_holder in cluster_shares else cluster_head }}"
shared_storage_writes: "{{ not shared_storage_place.shared or inventory_hostname == shared_storage_place.keeper }}"

shared_storage_holder: >-
  {% set found = namespace(path='') -%}
  {% for path in shared_storage_paths | sort if (shared_storage_path ~ '/').startswith(path ~ '/') -%}
  {% set found.path = path -%}
  {% endfor -%}
  {{ found.path }}
