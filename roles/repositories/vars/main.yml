repositories_platforms:
  Debian:
    kind: none
  RedHat:
    kind: dnf
    # RHEL has no package for EPEL, as its rebuilds do.
    epel:
      RedHat: https://dl.fedoraproject.org/pub/epel/epel-release-latest-{{ repositories_major }}.noarch.rpm
    openhpc:
      "8": {oldest: "8.5", path: "2/CentOS_8/{{ repositories_cpu }}/ohpc-release-2-1.el8.{{ repositories_cpu }}.rpm"}
      "9": {oldest: "9.1", path: "3/EL_9/{{ repositories_cpu }}/ohpc-release-3-1.el9.{{ repositories_cpu }}.rpm"}
  Suse:
    # openSUSE, which a site may add to cluster_systems, has no modules.
    kind: "{{ 'suse' if ansible_facts.distribution is match('SLES') else 'none' }}"
    # Up to these releases, the HPC module belongs to a product of its own.
    hpc_is_a_product: ["15.3", "15.4", "15.5"]
repositories_platform: "{{ repositories_platforms[ansible_facts.os_family] }}"

repositories_wanted: "{{ repositories_enabled | bool and repositories_platform.kind != 'none' }}"
repositories_major: "{{ ansible_facts.distribution_major_version }}"
repositories_cpu: "{{ ansible_facts.architecture }}"

# dnf: the repositories that are needed. "ids" matches their sections, also under the names that a site gave them.
repositories_crb:
  name: CRB
  ids: (?i)crb|powertools|codeready
repositories_epel:
  name: EPEL
  ids: (?i)epel
  package: "{{ repositories_epel_package or repositories_platform.epel[ansible_facts.distribution] | default('epel-release') }}"
repositories_openhpc:
  name: OpenHPC
  ids: (?i)openhpc|ohpc
  package: >-
    {{ repositories_openhpc_package
       or 'https://repos.openhpc.community/OpenHPC/' ~ repositories_platform.openhpc[repositories_major].path }}
repositories_needed: >-
  {{ [repositories_crb, repositories_epel] + ([repositories_openhpc] if slurm_source == 'openhpc' else []) }}

# The node's repositories, without those that only accompany another.
repositories_sections: >-
  {{ repositories_found.stdout_lines | map('from_json')
     | rejectattr('id', 'search', '(?i)debug|source|testing|next|modular|playground|cisco|virt|eus-|e4s-') | list }}
repositories_matching: "{{ repositories_sections | selectattr('id', 'search', repository.ids) | list }}"

# SLES: the modules that are needed, each after those that it builds on.
repositories_modules_missing: >-
  {{ ((repositories_hpc_modules if cluster_uses_slurm and 'sle-module-hpc' not in repositories_found.stdout_lines else [])
      + (['sle-module-server-applications'] if cluster_is_accounting or cluster_is_determined else [])
      + (['sle-module-containers'] if container_runtime_wanted or cluster_is_determined else [])
      + (['sle-module-python3'] if cluster_is_determined and ansible_facts.distribution_version != '15.3' else [])
      + (['PackageHub'] if cluster_is_monitoring or cluster_is_controller and slurm_mail_relay is truthy else []))
     | unique | reject('in', repositories_found.stdout_lines) | list }}
repositories_hpc_modules:
  - sle-module-server-applications
  - sle-module-desktop-applications
  - sle-module-development-tools
  - sle-module-web-scripting
  - sle-module-hpc
