packages_platforms:
  Debian:
    # Prints "installed" for each package that is.
    query: [dpkg-query, --show, '--showformat=${db:Status-Status}\n', --]
packages_platform: "{{ packages_platforms[ansible_facts.os_family] }}"
