packages: [unzip, zip, xz-utils, busybox, curl]
prepare: |
  mkdir -p /opt/src/pkg/bin /opt/src/pkg/doc /opt/packed /opt/u; cd /opt/src
  echo tool >pkg/bin/tool; chmod 755 pkg/bin/tool; echo read >'pkg/doc/read me'; echo conf >pkg/a.conf; ln -s bin pkg/link
  find pkg -exec touch -h -d '2020-01-01 UTC' {} +
  tar --sort=name -czf ../packed/p.tar.gz pkg; tar --sort=name -C pkg -cJf ../packed/dot.tar.xz .
  zip -q ../packed/p.zip pkg/a.conf pkg/bin/tool 'pkg/doc/read me'; echo text >../packed/text
  cd /opt/u; mkdir sent tar strip dot zip without only zip-without zip-only newer zip-newer url drift
  for folder in newer zip-newer; do
    mkdir -p $folder/pkg/bin; echo mine >$folder/pkg/a.conf; echo stale >$folder/pkg/bin/tool
    touch -d '2019-01-01 UTC' $folder/pkg/bin/tool
  done
  tar -C drift -xf ../packed/p.tar.gz; ln -sfn doc drift/pkg/link
  systemd-run --quiet busybox httpd -f -p 127.0.0.1:8080 -h /opt/packed
steps:
  - name: an archive that is sent
    task: {unarchive: {src: small.tar.gz, dest: /opt/u/sent, list_files: true}}
    fields: [dest, files, state, mode, owner]
    state: &tree cd /opt/u; find sent tar strip dot zip -printf '%p %y %m %u:%g %l\n' | sort
  - name: the old word for an archive on the host
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/tar, copy: false, list_files: true}}
    fields: [src, dest, files]
    state: *tree
  - name: both words
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/tar, copy: false, remote_src: true}}
  - name: other attributes for what is unpacked
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/tar, remote_src: true, owner: admin, group: adm, mode: o=}}
    state: *tree
  - name: without the top directory
    task:
      unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/strip, remote_src: true, extra_opts: [--strip-components=1], owner: admin}
    state: *tree
  - name: an archive of a directory itself
    task: {unarchive: {src: /opt/packed/dot.tar.xz, dest: /opt/u/dot, remote_src: true, owner: admin, list_files: true}}
    fields: [files, owner]
    state: *tree
  - name: a zip file that lists no directories
    task: {unarchive: {src: /opt/packed/p.zip, dest: /opt/u/zip, remote_src: true, group: adm, list_files: true}}
    fields: [files]
    state: *tree
  - name: a link that points elsewhere
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/drift, remote_src: true}}
    state: readlink /opt/u/drift/pkg/link
  - name: creates
    task: {unarchive: {src: /opt/packed/none.tar, dest: /opt/u/tar, remote_src: true, creates: /opt/u/tar/pkg}}
    fields: [skipped]
  - name: exclude
    task:
      unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/without, remote_src: true, exclude: [pkg/doc/, "*.conf"], list_files: true}
    fields: [files]
    state: &some cd /opt/u; find *without *only | sort
  - name: include
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/only, remote_src: true, include: [pkg/bin], list_files: true}}
    fields: [files]
    state: *some
  - name: include what is not there
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/only, remote_src: true, include: [none]}}
  - name: exclude from a zip file
    task:
      unarchive: {src: /opt/packed/p.zip, dest: /opt/u/zip-without, remote_src: true, exclude: ["*.conf", none], list_files: true}
    fields: [files]
    state: *some
  - name: include from a zip file
    task: {unarchive: {src: /opt/packed/p.zip, dest: /opt/u/zip-only, remote_src: true, include: ["pkg/*/r*"], list_files: true}}
    fields: [files]
    state: *some
  - name: newer files are kept
    task: {unarchive: {src: /opt/packed/p.tar.gz, dest: /opt/u/newer, remote_src: true, keep_newer: true}}
    ours: {changed: true, failed: false} # Ansible fails after all the work is done, on a false alarm of tar 1.35.
    state: &newer cd /opt/u; grep -r . newer zip-newer | sort
  - name: newer files are kept from a zip file
    task: {unarchive: {src: /opt/packed/p.zip, dest: /opt/u/zip-newer, remote_src: true, keep_newer: true, io_buffer_size: 512}}
    state: *newer
  - name: a missing directory
    task: {unarchive: {src: small.tar.gz, dest: /opt/u/none}}
  - name: a missing archive
    task: {unarchive: {src: /opt/packed/none.tar, dest: /opt/u/tar, remote_src: true}}
  - name: no archive
    task: {unarchive: {src: /opt/packed/text, dest: /opt/u/tar, remote_src: true}}
  - name: a URL
    task:
      unarchive: {src: "http://127.0.0.1:8080/p.tar.gz", dest: /opt/u/url, remote_src: true, validate_certs: false, owner: admin}
    fields: [dest]
    state: cd /opt/u/url; find . -printf '%p %y %m %u:%g %l\n' | sort
  - name: a URL with nothing behind it
    task: {unarchive: {src: "http://127.0.0.1:8080/none.tar.gz", dest: /opt/u/url, remote_src: true}}
  - name: a URL without remote_src
    task: {unarchive: {src: "http://127.0.0.1:8080/p.tar.gz", dest: /opt/u/url}}
