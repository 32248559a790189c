- name: Create the folder for the settings of kernel modules
  file:
    path: "{{ nvidia_blacklist | dirname }}"
    state: directory
    mode: "0755"

- name: Turn nouveau off
  copy:
    src: nouveau.conf
    dest: "{{ nvidia_blacklist }}"
    mode: "0644"
  register: nvidia_blacklisted

# Replacing a driver that is in use would break its jobs.
- when: not cluster_gpus.in_use
  block:
    - import_tasks: components.yml
      when: nvidia_enable_components | bool and nvidia_distribution.components | length > 0

    - name: Enable the stream that holds the driver
      command:
        argv: [dnf, --assumeyes, module, enable, "nvidia-driver:{{ nvidia_stream }}"]
        creates: /etc/dnf/modules.d/nvidia-driver.module
      when: nvidia_stream is truthy

    - import_role: {name: packages}
      vars:
        packages_subject: the NVIDIA driver
        packages_wanted: "{{ nvidia_lists.driver or (nvidia_platform.headers | unique | list) + nvidia_distribution.packages }}"

- name: Look for boot images that still load nouveau
  command:
    argv: [find, /boot, -maxdepth, "1", -type, f, -name, "{{ nvidia_platform.boot_images }}", "!", -newer, "{{ nvidia_blacklist }}"]
  register: nvidia_old_images
  check_mode: false
  changed_when: false
  failed_when: false

- name: Rebuild the boot images
  command: "{{ nvidia_platform.rebuild_boot_images }}"
  when: nvidia_old_images.stdout | length > 0 or (ansible_check_mode and nvidia_blacklisted is changed)
