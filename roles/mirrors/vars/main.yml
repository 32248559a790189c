# "own" files are all ours; "shared" ones get a block at their end, where it overrides the site's keys.
mirrors_platforms:
  Debian:
    own:
      - {path: "{{ mirrors_folder }}/mirror.list", template: sources.list.j2, wanted: "{{ mirrors_replaces }}"}
      - {path: /etc/apt/sources.list.d/hpcplay-mirror.list, template: sources.list.j2, wanted: "{{ mirrors_adds }}"}
      - {path: /etc/apt/apt.conf.d/99hpcplay-mirror, template: apt.conf.j2, wanted: "{{ mirrors_replaces or mirrors_proxied }}"}
    shared: []
    components: "{{ ['main', 'universe'] if ansible_facts.distribution == 'Ubuntu' else ['main'] }}"
  RedHat:
    own:
      - {path: "{{ mirrors_folder }}/hpcplay-mirror.repo", template: mirror.repo.j2, wanted: "{{ mirrors_replaces }}"}
      - {path: /etc/yum.repos.d/hpcplay-mirror.repo, template: mirror.repo.j2, wanted: "{{ mirrors_adds }}"}
    shared:
      - {path: /etc/dnf/dnf.conf, template: dnf.conf.j2, wanted: "{{ mirrors_replaces or mirrors_proxied }}"}
    # dnf imports a key only when a repository names it.
    system_keys: /etc/pki/rpm-gpg/RPM-GPG-KEY-*
  Suse:
    own:
      - {path: "{{ mirrors_folder }}/hpcplay-mirror.repo", template: mirror.repo.j2, wanted: "{{ mirrors_replaces }}"}
      - {path: /etc/zypp/repos.d/hpcplay-mirror.repo, template: mirror.repo.j2, wanted: "{{ mirrors_adds }}"}
    shared:
      - {path: /etc/zypp/zypp.conf, template: zypp.conf.j2, wanted: "{{ mirrors_replaces }}"}
      - {path: /etc/sysconfig/proxy, template: sysconfig-proxy.j2, wanted: "{{ mirrors_proxied }}"}
    imports_keys: true
mirrors_platform: "{{ mirrors_platforms[ansible_facts.os_family] }}"

# It is made first and removed last, so a node without it has nothing to undo.
mirrors_folder: /etc/hpcplay-mirror

mirrors_wanted: "{{ [mirror_packages, mirror_registry, mirror_proxy] | select | list | length > 0 }}"
mirrors_replaces: "{{ mirror_packages is truthy and not mirror_keep_sources | bool }}"
mirrors_adds: "{{ mirror_packages is truthy and mirror_keep_sources | bool }}"
mirrors_proxied: "{{ mirror_proxy is truthy }}"

mirrors_everywhere:
  - {path: /etc/containers/registries.conf.d/90-hpcplay-mirror.conf, template: registries.conf.j2, wanted: "{{ mirror_registry is truthy }}"}
  - {path: /etc/profile.d/hpcplay-proxy.sh, template: profile.sh.j2, wanted: "{{ mirrors_proxied }}"}

# Programs differ in the case that they read.
mirrors_environment: >-
  {% set names = ['http_proxy', 'https_proxy', 'no_proxy'] -%}
  {{ dict((names + names | map('upper') | list) | zip([mirrors_plan.proxy, mirrors_plan.proxy, mirrors_plan.direct | join(',')] * 2))
     if mirrors_proxied else {} }}

mirrors_keyed: "{{ mirrors_plan.repositories | selectattr('key') | list if mirrors_wanted else [] }}"
