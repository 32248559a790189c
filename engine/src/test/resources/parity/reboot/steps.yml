# /run is emptied by a boot.
prepare: touch /run/first; mkdir /opt/bin; printf '#!/bin/sh\ntouch /opt/used; exec systemctl reboot\n' >/opt/bin/shutdown; chmod +x /opt/bin/shutdown
replayed: false # A stored script ends at a reboot.
steps:
  - name: a host that is there
    task: {wait_for_connection: {delay: 1, timeout: 60}}
    fields: [elapsed >= 1]
  - name: a host that never comes
    task: {wait_for_connection: {timeout: 2, connect_timeout: 1}, vars: {ansible_port: 2222}}
    fields: [elapsed >= 2, "msg is match('timed out waiting for')"]
  - name: a reboot
    task: {reboot: {reboot_timeout: 300, post_reboot_delay: 1, connect_timeout: 20, msg: Back soon, test_command: systemctl is-active ssh}}
    fields: &fields [rebooted, elapsed is number]
    state: ls /run/first
    repeated: false
  - name: a program from elsewhere
    task: {reboot: {search_paths: [/nothing, /opt/bin]}}
    fields: *fields
    state: ls /opt/used
    repeated: false
  - name: no program
    task: {reboot: {search_paths: /nothing}}
    foreseen: false
  - name: a reboot that is not awaited
    task: {shell: touch /run/third; sleep 2; systemctl reboot, async: 1, poll: 0}
    repeated: false
  - name: a host that comes back
    task: {wait_for_connection: {delay: 10, sleep: 2, timeout: 300}}
  - name: the host after that
    task: {command: ls /run/third}
    fields: [rc]
    repeated: false
