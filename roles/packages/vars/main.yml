# Each query prints "installed" for a package that is, and fails if it does not know one.
packages_platforms:
  Debian:
    file_type: deb
    # It also fails while the policy-rc.d of an install that was interrupted, or still runs, is in place.
    query:
      - sh
      - -c
      - >-
        dpkg-query --show '--showformat=${db:Status-Status}\n' -- "$@" &&
        ! grep -qs '^# Put here by hpcplay' /usr/sbin/policy-rc.d
      - sh
    options:
      update_cache: true
      install_recommends: "{{ packages_recommended | default(omit) }}"
      # A daemon must not start before it is configured: slurmd would block the install for 90 seconds.
      policy_rc_d: 101
  RedHat:
    file_type: rpm
    query: "{{ packages_rpm_query }}"
    options:
      install_weak_deps: "{{ packages_recommended | default(omit) }}"
  Suse:
    file_type: rpm
    query: "{{ packages_rpm_query }}"
    options:
      update_cache: true
      disable_recommends: "{{ not packages_recommended | default(true) }}"
packages_platform: "{{ packages_platforms[ansible_facts.os_family] }}"

packages_missing: >-
  {{ packages_found.rc != 0 and packages_wanted | length > 0
     or packages_found.stdout_lines | select('eq', 'installed') | list | length < packages_wanted | length }}

# What provides a name will do, as slurm_23_02 does for slurm.
packages_rpm_query: [rpm, --query, --whatprovides, '--queryformat=installed\n', --]

# A new machine may first install its own updates.
packages_lock_seconds: 600
packages_copies: /var/cache/hpcplay

# As root, apt would otherwise write its cache in a dry run.
packages_apt_uncached: -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
packages_apt_show: apt-cache {{ packages_apt_uncached }} show --no-all-versions
packages_apt_indexes: apt-get {{ packages_apt_uncached }} indextargets
