# "updates" prints the name of each package that has one.
cluster_upgrade_platforms:
  Debian:
    # A dry run refreshes a copy of the index, since it must leave the host's alone.
    dry_refresh: |
      copy=$(mktemp -d) && trap 'rm -rf "$copy"' EXIT && chmod 755 "$copy" && mkdir -p "$copy/lists/partial" || exit
      echo "Dir::State::lists \"$copy/lists\";" >"$copy/conf"
      export APT_CONFIG="$copy/conf"
      printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$copy/no-hooks"
      apt-get {{ packages_apt_uncached }} --config-file="$copy/no-hooks" -qq update >&2 || exit
    updates: apt-get {{ packages_apt_uncached }} --simulate --with-new-pkgs upgrade | awk '$1 == "Inst" { print $2 }'
  RedHat:
    updates: dnf --quiet --cacheonly repoquery --upgrades --queryformat '%{name}' | sort -u
  Suse:
    updates: zypper --non-interactive --no-refresh list-updates | awk -F ' *[|] *' '$1 == "v" { print $3 }'
cluster_upgrade_platform: "{{ cluster_upgrade_platforms[ansible_facts.os_family] }}"

cluster_upgrade_slurm_names: slurm|^libpmi[0-9]|^sview$

# The version of Slurm's packages that each host in the run moves to.
cluster_upgrade_targets: >-
  {{ dict(cluster_active | zip(cluster_active | map('extract', hostvars, 'cluster_upgrade_target')) | selectattr('1')) }}
