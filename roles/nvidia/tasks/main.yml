# A driver that this installs needs a new survey, and kernel_arguments reboots the nodes where it needs that.

- import_tasks: repositories.yml
  when: nvidia_lists.sources | length > 0

- import_tasks: driver.yml
  when: nvidia_wants_driver

- import_role: {name: packages}
  vars:
    packages_subject: the NVIDIA container toolkit
    packages_wanted: "{{ nvidia_lists.toolkit }}"
  when: nvidia_wants_toolkit
