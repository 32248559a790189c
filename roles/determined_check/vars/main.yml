determined_check_host: "{{ groups.determined | first }}"
determined_check_workers: "{{ groups.workers | reject('in', cluster_leaving | default([])) | list }}"

# The variables of other roles are undefined where the check runs alone.
determined_check_variables:
  determined_check_urls: "{{ determined_check_urls }}"
  determined_check_image: "{{ determined_check_image }}"
  determined_check_timeout: "{{ determined_check_timeout }}"
  determined_check_job_wait: "{{ determined_check_job_wait }}"
  determined_check_path: "{{ determined_check_path }}"
  determined_allow_unsupported: "{{ determined_allow_unsupported | default(false) }}"
  determined_checkpoint_dir: "{{ determined_checkpoint_dir | default('') }}"
  determined_checkpoint_bucket: "{{ determined_checkpoint_bucket | default('') }}"
  determined_elasticsearch: "{{ determined_elasticsearch | default('') }}"
  mirror_packages: "{{ mirror_packages | default([]) }}"
  mirror_registry: "{{ mirror_registry | default('') }}"
  mirror_proxy: "{{ mirror_proxy | default('') }}"
  address: "{{ ansible_host | default(inventory_hostname) }}"

# The admin node's, unless the run leaves that out.
determined_check_settings: "{{ hostvars[determined_check_host].determined_check_read.settings | default(determined_check_read.settings) }}"

# In site.yml, only what that playbook should have made work fails the run.
determined_check_fatal: "{{ determined_check_verdict.faults if determined_check_after_site | default(false) else determined_check_verdict.unmet }}"

determined_check_report: "{{ report | default('', true) }}"

determined_check_acts: "{{ determined_check_admin.output is defined and not ansible_check_mode }}"
