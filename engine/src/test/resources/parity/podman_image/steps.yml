# The registries are the host's own: port 5000 is open, and 5001 takes a password.
packages: [podman, docker-registry, apache2-utils]
prepare: |
  printf '[storage]\ndriver = "vfs"\nrunroot = "/run/containers/storage"\ngraphroot = "/var/lib/containers/storage"\n' >/etc/containers/storage.conf
  printf '[[registry]]\nlocation = "localhost:5000"\ninsecure = true\n' >/etc/containers/registries.conf.d/lab.conf
  htpasswd -Bbc /etc/docker/registry/htpasswd keeper 'Ke"ep 9z' && chmod 644 /etc/docker/registry/htpasswd
  sed -i 's/addr: :5000/addr: 127.0.0.1:5001/' /etc/docker/registry/config.yml && systemctl restart docker-registry
  sed '/^auth:/,/path:/d; s/:5001/:5000/' /etc/docker/registry/config.yml >/etc/docker/registry/open.yml
  systemd-run -q -p User=docker-registry docker-registry serve /etc/docker/registry/open.yml
  until ss -Hltn | grep -c ':500[01] ' | grep -qx 2; do sleep 0.2; done
  mkdir /opt/context && cd /opt/context && echo one >file && printf 'FROM scratch\nCOPY file /file\n' >Containerfile
  podman build -q --timestamp 0 -t seed .
  for tag in latest 1.0; do podman push -q seed localhost:5000/site/tool:$tag; done
  podman build -q --timestamp 0 --label second=yes -t seed .
  podman push -q seed localhost:5000/site/tool:2.0
  podman rmi -af
restored: podman images --format '{{.Repository}}:{{.Tag}}' | grep site/tool || true
replayed: false # The script would need the password.
steps:
  - name: a pull
    task: {podman_image: {name: localhost:5000/site/tool, tag: '1.0'}}
    fields: &inspected [actions, 'image[0].RepoTags', 'image[0].Id | length', stdout]
    state: &images podman images --noheading | awk '$1 != "<none>" { print $1, $2 }' | sort
  - name: an image that is there
    task: {containers.podman.podman_image: {name: 'localhost:5000/site/tool:1.0', pull: false}}
    fields: [actions, 'image[0].Names', 'image[0].Id | length']
  - name: a forced pull of the same
    task: {podman_image: {name: 'localhost:5000/site/tool:1.0', force: true, pull_extra_args: --retry 0}}
    fields: *inspected
    foreseen: false # Only the registry knows.
  - name: a local tag that is out of date
    task: {command: 'podman tag localhost:5000/site/tool:1.0 localhost:5000/site/tool:2.0'}
  - name: a forced pull of another
    task: {podman_image: {name: localhost:5000/site/tool, tag: '2.0', force: true}}
    fields: ['image[0].Labels.second']
    state: *images
  - name: a removal
    task: {podman_image: {name: localhost:5000/site/tool, tag: '2.0', state: absent}}
    fields: [image]
    state: *images
  - name: no such image
    task: {podman_image: {name: localhost:5000/site/none}}
    state: *images
    foreseen: false # Only the registry knows.
  - name: no password
    task: {podman_image: {name: localhost:5001/site/tool, validate_certs: false}}
    foreseen: false # Only the registry knows.
  - name: half a login
    task: {podman_image: {name: localhost:5001/site/tool, username: keeper}}
  - name: a build
    task: {podman_image: {name: made, path: /opt/context, build: {format: docker, cache: false, extra_args: --label 'by=the site'}}}
    fields: &built ['image[0].RepoTags', 'image[0].Labels.by', 'image[0].Labels["containerfile.hash"]', 'image[0].ManifestType']
    state: *images
  - name: another Containerfile
    task: {lineinfile: {path: /opt/context/Containerfile, line: LABEL round=2}}
  - name: a build for that
    task: {podman_image: {name: made, state: build, build: {file: /opt/context/Containerfile}}}
    fields: *built
    state: *images
  - name: a build from text
    task: {podman_image: {name: written, tag: v1, state: build, build: {container_file: "FROM scratch\nLABEL a=b\n", annotation: {team: hpc}}}}
    fields: ['image[0].Labels["containerfile.hash"]', 'image[0].Annotations.team']
    state: *images
  - name: a build from text in a folder
    task: {podman_image: {name: mixed, path: /opt/context, build: {container_file: "FROM scratch\nCOPY file /other\n"}}}
    fields: *built
    state: *images
  - name: a build of nothing
    task: {podman_image: {name: nothing, state: build}}
  - name: a push with a password
    task: {podman_image: {name: made, push: true, push_args: {dest: 'localhost:5001/site/made:1'}, validate_certs: false, username: keeper, password: 'Ke"ep 9z'}}
    fields: ['image[0].RepoTags']
    state: ls /var/lib/docker-registry/docker/registry/v2/repositories/site
  - name: a pull with a password
    task: {podman_image: {name: 'localhost:5001/site/made:1', validate_certs: false, username: keeper, password: 'Ke"ep 9z'}}
    state: *images
  - name: a push to an archive
    task: {podman_image: {name: made, push: true, push_args: {dest: '/opt/made.tar:made', transport: oci-archive}}}
    state: tar -tf /opt/made.tar | grep index
  - name: a pull from it
    task: {podman_image: {name: 'oci-archive:/opt/made.tar', tag: made}}
    foreseen: false # Only podman reads the archive.
  - name: a container
    task: {command: 'podman create --name user --network none localhost:5000/site/tool:1.0 /file'}
    repeated: false
  - name: no removal while it is used
    task: {podman_image: {name: 'localhost:5000/site/tool:1.0', state: absent}}
    state: *images
    foreseen: false # Only podman refuses.
  - name: a removal by force
    task: {podman_image: {name: 'localhost:5000/site/tool:1.0', state: absent, force: true}}
    state: *images
  - name: a pull of the latest, which a rollback removes
    task: {podman_image: {name: localhost:5000/site/tool}}
    state: *images
