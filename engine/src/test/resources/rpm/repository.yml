- yum_repository:
    name: "{{ repository }}"
    description: The lab's {{ repository }}
    file: lab
    baseurl: file:///opt/{{ repository }}
    gpgcheck: true
  when: use == 'dnf'
- zypper_repository:
    name: "{{ repository }}"
    repo: /opt/{{ repository }}
  when: use == 'zypper'
