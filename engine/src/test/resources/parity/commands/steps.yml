prepare: |
  mkdir -p /srv/work /etc/ansible/facts.d; touch /srv/work/a.log
  printf 'starting\nready on 6817\n' >/srv/work/daemon
  echo '{"rack": 7}' >/etc/ansible/facts.d/place.fact
  printf '[queue]\nName = short\n' >/etc/ansible/facts.d/slurm.fact
steps:
  - name: words without a shell
    task: {command: 'printf "%s\n" "a  b" $HOME ~ * | $UNSET'}
    fields: &output [rc, cmd, stdout, stdout_lines, stderr, stderr_lines, msg]
    repeated: false
  - name: a list of words, input and a folder
    task: {command: {argv: [sh, -c, 'pwd; cat; echo $0', $HOME], chdir: /srv/work, stdin: in, stdin_add_newline: false, expand_argument_vars: false, strip_empty_ends: false}}
    fields: *output
    repeated: false
  - name: a command that creates
    task: {command: touch made chdir=/srv/work creates=made}
    fields: [rc, cmd]
    state: &work ls /srv/work
  - name: a command that has created
    task: {command: {cmd: 'false', creates: /srv/work/*.log}}
    fields: [rc, stdout, skipped]
  - name: a command that removes
    task: {command: rm /srv/work/made, args: {removes: /srv/work/made, executable: /bin/bash}}
    state: *work
  - name: a command that fails
    task: {command: ls /nothing}
    fields: [rc, stdout, stderr]
    repeated: false
  - name: a missing program
    task: {command: nothing here}
    fields: [rc, cmd, stdout, stderr]
    ours: {cmd: [nothing, here]} # It is a list in every other result.
  - name: a missing folder
    task: {command: {cmd: pwd, chdir: /nothing}}
    fields: [rc]
  - name: shell text
    task: {shell: "echo $SITE | tr a-z A-Z; id -un >&2\nexit 4", environment: {SITE: north}, become_user: nobody, vars: {ansible_remote_tmp: /tmp}}
    fields: [rc, cmd, stdout, stderr]
    repeated: false
  - name: another shell
    task: {shell: {cmd: 'echo {1..3} >list; cat list', executable: /bin/bash, chdir: /srv/work, creates: list}}
    fields: *output
    state: *work

  # Ansible runs raw and script on a terminal, unless it is told not to.
  - name: raw text on a terminal
    task: {raw: echo one; echo two}
    fields: [rc, stdout, stdout_lines]
    repeated: false
    ours: {stdout: "one\ntwo\n"} # No terminal puts a carriage return in.
  - name: raw text that fails
    task: {raw: 'A=1; echo $A b=2; id -un >&2; exit 3', vars: &plain {ansible_ssh_use_tty: false}}
    fields: &raw [rc, stdout, stdout_lines, stderr, stderr_lines, msg]
    repeated: false
  - name: raw text in the login shell
    task: {raw: 'echo {1..2}', become: false, vars: *plain}
    fields: *raw
    repeated: false
  - name: raw text under sudo
    task: {raw: 'echo {1..2}', vars: *plain}
    fields: *raw
    repeated: false
  - name: raw text in a named shell
    task: {raw: 'echo {1..2}', args: {executable: /bin/bash}, vars: *plain}
    fields: *raw
    repeated: false
  - name: a script with arguments
    task: {script: 'report.sh "a  b" c=d $HOME chdir=/srv/work', environment: {SITE: north}, vars: *plain}
    fields: *raw
    repeated: false
  - name: a script that creates
    task: {script: {cmd: report.sh make /srv/work/scripted, creates: /srv/work/scripted}}
    fields: [rc]
    state: *work
  - name: a script that has created
    task: {script: report.sh fail creates=/srv/work/scripted}
    fields: [skipped, rc]
  - name: a script with nothing to remove
    task: {script: report.sh fail removes=/nothing}
    fields: [skipped, rc]
  - name: a script that fails
    task: {script: files/report.sh fail, become: false, vars: *plain}
    fields: *raw
    repeated: false
  - name: a script for an interpreter
    task: {script: {cmd: plain, executable: /usr/bin/env bash}, vars: *plain}
    fields: *raw
    repeated: false
  - name: a missing script
    task: {script: nothing.sh}
  - name: a script in a relative folder
    task: {script: report.sh chdir=work}

  - name: a job that is awaited
    task: {shell: sleep 1; id -un, async: 60, poll: 1}
    fields: [rc, stdout, finished, started, ansible_job_id is string]
    repeated: false
  - name: a job that takes too long
    task: {command: sleep 20, async: 1, poll: 1}
    fields: [msg]
  - name: a job that is left running
    task: {shell: sleep 4; id -un | tee /srv/work/job, async: 60, poll: 0, register: job}
    fields: [finished, started, ansible_job_id is string, "results_file | dirname"]
    repeated: false
    foreseen: false
  - name: the job's end
    task: {async_status: {jid: '{{ job.ansible_job_id }}'}, register: ended, until: ended.finished, retries: 60, delay: 1}
    fields: [finished, rc, stdout, cmd]
    repeated: false
    foreseen: false
  - name: another account's look at the job
    task: {async_status: {jid: '{{ job.ansible_job_id }}'}, become: false}
    fields: [msg, finished]
  - name: the job's files
    task: {async_status: {jid: '{{ job.ansible_job_id }}', mode: cleanup}}
    fields: [erased | dirname]
  - name: a job that fails
    task: {shell: echo no >&2; exit 5, async: 60, poll: 0, register: doomed}
    repeated: false
    foreseen: false
  - name: the failure
    task: {async_status: {jid: '{{ doomed.ansible_job_id }}'}, register: failure, until: failure is finished, retries: 60, delay: 1}
    fields: [finished, rc, stderr]
    repeated: false
    foreseen: false
  - name: a third attempt
    task: {shell: echo >>/root/tries; wc -l </root/tries, register: tries, until: tries.stdout == '3', retries: 5, delay: 0}
    fields: [attempts, stdout]
    state: wc -l /root/tries
    repeated: false
    foreseen: false
  - name: attempts in vain
    task: {command: id -un, register: vain, until: vain.stdout == 'admin', retries: 2, delay: 0}
    fields: [attempts, stdout]
    repeated: false
    foreseen: false

  - name: a ping
    task: {ping: {data: hello}}
    fields: [ping]
  - name: a ping that fails
    task: {ping: {data: crash}}
  - name: the facts that roles use
    task: {setup: {gather_timeout: 20}}
    fields:
      - ansible_facts.ansible_os_family
      - ansible_facts.ansible_distribution
      - ansible_facts.ansible_distribution_major_version
      - ansible_facts.ansible_distribution_release
      - ansible_facts.ansible_local
      - ansible_facts.ansible_env.HOME
      - ansible_facts.ansible_env.SUDO_USER
      - ansible_facts.ansible_hostname
      - ansible_facts.ansible_nodename
      - ansible_facts.ansible_fqdn
      - ansible_facts.ansible_selinux.status
      - ansible_facts.ansible_architecture
      - ansible_facts.ansible_system
      - ansible_facts.ansible_service_mgr
      - ansible_facts.ansible_pkg_mgr
      - ansible_facts.ansible_default_ipv4
      - ansible_facts.ansible_all_ipv4_addresses
      - ansible_facts.ansible_fips
      - ansible_facts.ansible_virtualization_role
      - ansible_facts.ansible_user_id
      - ansible_facts.ansible_eth0.ipv4
      - ansible_facts.ansible_interfaces | sort
      - ansible_facts.ansible_date_time | sort
      - ansible_facts.ansible_memory_mb | sort
      - ansible_facts.ansible_memory_mb.real | sort
      - ansible_facts.ansible_distribution_version is match('13[.][0-9]+$')
      # These depend on the machine that the lab runs on.
      - ansible_facts.ansible_product_name | type_debug
      - ansible_facts.ansible_kernel | type_debug
      - ansible_facts.ansible_memtotal_mb | type_debug
      - ansible_facts.ansible_processor_vcpus | type_debug
      - ansible_facts.ansible_processor_count | type_debug
      - ansible_facts.ansible_processor_cores | type_debug
      - ansible_facts.ansible_processor_threads_per_core | type_debug
      - ansible_facts.ansible_uptime_seconds | type_debug
      - ansible_facts.ansible_mounts | type_debug
    ours:
      # The broadcast address is computed, and tz_dst needs the zone's rules.
      ansible_facts.ansible_eth0.ipv4: {address: 198.18.0.11, broadcast: 198.18.0.255, netmask: 255.255.255.0, network: 198.18.0.0, prefix: '24'}
      ansible_facts.ansible_date_time | sort:
        [date, day, epoch, epoch_int, hour, iso8601, iso8601_basic, iso8601_basic_short, iso8601_micro, minute, month,
         second, time, tz, tz_offset, weekday, weekday_number, weeknumber, year]
  - name: facts by pattern
    task: {setup: {filter: ['ansible_*total_mb', hostname, ansible_eth?]}}
    fields: [ansible_facts | sort]
  - name: the minimum and a subset
    task: {setup: {gather_subset: '!all,network,!facter,!ohai', filter: &some [hostname, default_ipv4, memtotal_mb, distribution, virtualization_role]}}
    fields: [ansible_facts | sort]
  - name: a subset alone
    task: {setup: {gather_subset: ['!all', '!min', distribution], filter: *some}}
    fields: [ansible_facts | sort]
  - name: all but a subset
    task: {setup: {gather_subset: ['!hardware'], filter: *some}}
    fields: [ansible_facts | sort]
  - name: a subset by one of its facts
    task: {setup: {gather_subset: [processor_count], filter: *some}}
    fields: [ansible_facts | sort]
  - name: no such subset
    task: {setup: {gather_subset: nothing}}

  - name: a port's greeting
    task: {wait_for: {port: 22, search_regex: 'SSH-(?P<version>[\d.]+)-(Open)', delay: 1}}
    fields: &waited [state, port, path, search_regex, match_groups, match_groupdict, elapsed is number]
    ours: {match_groups: ['2.0', Open], match_groupdict: {version: '2.0'}} # Ansible reports groups only for a file.
  - name: text in a file
    task: {wait_for: {path: /srv/work/daemon, search_regex: '^ready on (\d+)$', state: present}}
    fields: *waited
    ours: {state: present} # Ansible writes the path's kind over it.
  - name: a port that is closed
    task: {wait_for: {host: node01, port: 6817, state: stopped}}
    fields: *waited
  - name: a port that never opens
    task: {wait_for: {port: 6817, timeout: 1}}
    fields: [msg]
  - name: a port that never closes
    task: {wait_for: {port: 22, state: stopped, timeout: 1}}
    fields: [msg]
  - name: a file that never comes
    task: {wait_for: {path: /nothing, timeout: 1}}
    fields: [msg]
  - name: a file that never goes
    task: {wait_for: {path: /srv/work/daemon, state: absent, timeout: 1}}
    fields: [msg]
  - name: a port with a connection
    task: {wait_for: {host: 0.0.0.0, port: 22, state: drained, timeout: 1}}
    fields: [msg]
  - name: a port with only our connection
    task: {wait_for: {host: 198.18.0.11, port: 22, state: drained, exclude_hosts: [198.18.0.1], timeout: 5}}
    fields: [state]
  - name: a port with no connection in that state
    task: {wait_for: {host: 0.0.0.0, port: 22, state: drained, active_connection_states: [SYN_SENT], timeout: 5}}
  - name: a time
    task: {wait_for: {timeout: 1}}
    fields: [elapsed >= 1]

  - name: a pause
    task: {pause: {seconds: 1, prompt: Waiting}}
    fields: [delta >= 1, rc, echo, user_input, stderr, "stdout | regex_replace('[0-9.]+', 'N')", start | length, stop | length]
  - name: a question with nobody to ask
    task: {pause: {prompt: Go on}}
    fields: [user_input, delta, stdout]
  - name: two times
    task: {pause: {seconds: 1, minutes: 1}}
