packages: [curl, wget, openssl, ca-certificates]
prepare: |
  mkdir -p /srv/www /opt/in/folder /opt/tls
  cd /srv/www
  echo one >one.txt; echo two >two.txt; seq 2000000 >large; gzip -n <one.txt >one.gz
  sha256sum ./one.txt two.txt >SUMS; sha256sum --tag two.txt >TAGGED
  echo local >/opt/in/old; echo local >/opt/in/edited
  openssl req -quiet -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -keyout /opt/tls/key.pem -out /opt/tls/cert.pem
  systemd-run -q perl /srv/shared/web/server.pl
  cd /opt/tls
  printf 'HTTP/1.0 200 OK\r\nContent-Length: 4\r\n\r\none\n' >one.txt
  systemd-run -q --same-dir openssl s_server -quiet -HTTP -accept 127.0.0.1:8443 -cert cert.pem -key key.pem
  for url in http://127.0.0.1:8080 https://localhost:8443; do curl -sk --retry 9 --retry-connrefused -o /dev/null $url/one.txt; done
restored: &files >-
  cd /opt/in; find . -type f -printf '%p %m %u ' -exec sh -c 'cksum <"$0"' {} \; | sed 's/\.[0-9]*\.20[^ ]*~/.BACKUP/' | sort;
  ls /var/tmp | grep hpcplay; true
steps:
  - name: a new file
    task:
      get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/one, mode: "0640", owner: admin, group: admin, timeout: 5}
    fields: &got [dest, msg, status_code, checksum_src, checksum_dest, md5sum, size, mode, owner, state, url]
    state: *files
  - name: a file that is newer than the server's
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/edited}}
    fields: *got
    state: *files
  - name: forced, with a backup
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/old, force: true, backup: true}}
    fields: *got
    state: *files
  - name: forced, and the same
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/old, force: true, mode: "0604"}}
    fields: *got
    state: *files
  - name: a server that knows no dates
    task: {get_url: {url: "http://127.0.0.1:8080/undated", dest: /opt/in/old}}
    fields: *got
    state: *files
  - name: the checksum fits
    task:
      get_url: {url: "http://127.0.0.1:8080/none", dest: /opt/in/one, checksum: "sha256:2C8B08DA5CE60398E1F19AF0E5DCCC744DF274B826ABE585EABA68C525434806"}
    fields: *got
    state: *files
  - name: the checksum fits, but not the mode
    task:
      get_url: {url: "http://127.0.0.1:8080/none", dest: /opt/in/one, checksum: "sha256:2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806", mode: "0644"}
    fields: [dest, mode]
    state: *files
  - name: the checksum differs
    task:
      get_url: {url: "http://127.0.0.1:8080/two.txt", dest: /opt/in/one, checksum: "md5:c193497a1a06b2c72230e6146ff47080"}
    fields: *got
    state: *files
  - name: the download has another checksum
    task:
      get_url: {url: "http://127.0.0.1:8080/two.txt", dest: /opt/in/bad, checksum: "sha256:2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806"}
    state: *files
    foreseen: false # Only the download shows it.
  - name: a checksum from a list
    task:
      get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/listed, checksum: "sha256:http://127.0.0.1:8080/SUMS"}
    fields: *got
    state: *files
  - name: a checksum from a tagged list
    task:
      get_url: {url: "http://127.0.0.1:8080/two.txt", dest: /opt/in/listed, checksum: "sha256:http://127.0.0.1:8080/TAGGED"}
    fields: *got
    state: *files
  - name: a list without the file
    task:
      get_url: {url: "http://127.0.0.1:8080/large", dest: /opt/in/bad, checksum: "sha256:http://127.0.0.1:8080/SUMS"}
    state: *files
  - name: a checksum without its algorithm
    task:
      get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/bad, checksum: 2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806}
    state: *files
  - name: into a directory, after a redirect
    task: {get_url: {url: "http://127.0.0.1:8080/to/two.txt", dest: /opt/in/folder}}
    fields: *got
    state: *files
  - name: the name that the server gives
    task: {get_url: {url: "http://127.0.0.1:8080/named", dest: /opt/in/folder/}}
    fields: *got
    state: *files
  - name: a large file
    task: {get_url: {url: "http://127.0.0.1:8080/large", dest: /opt/in/large, tmp_dest: /tmp}}
    fields: *got
    state: *files
  - name: a body that is packed
    task: {get_url: {url: "http://127.0.0.1:8080/packed", dest: /opt/in/unpacked}}
    fields: &brief [dest, status_code, checksum_src]
    state: *files
  - name: a body that stays packed
    task: {get_url: {url: "http://127.0.0.1:8080/packed", dest: /opt/in/packed, decompress: false}}
    fields: *brief
    state: *files
  - name: headers
    task:
      get_url: {url: "http://127.0.0.1:8080/echo", dest: /opt/in/echo, headers: {X-Token: a "b" $c}, http_agent: lab}
    fields: *brief
    state: *files
  - name: a file URL
    task: {get_url: {url: "file:///srv/www/two.txt", dest: /opt/in/copied}}
    fields: *got
    state: *files
  - name: through a proxy that is not there
    task:
      get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/bad}
      environment: {http_proxy: "http://127.0.0.1:9"}
    state: *files
  - name: past that proxy
    task:
      get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/direct, use_proxy: false}
      environment: {http_proxy: "http://127.0.0.1:9"}
    fields: *brief
    state: *files
  - name: a missing directory
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/no/one}}
    state: *files
  - name: a body that is cut short
    task: {get_url: {url: "http://127.0.0.1:8080/cut", dest: /opt/in/bad}}
    state: *files
    foreseen: false # Only the download shows it.
  - name: no login
    task: {get_url: {url: "http://127.0.0.1:8080/private/one.txt", dest: /opt/in/bad}}
    fields: [status_code, response]
    state: *files
  - name: a login in the URL
    task: {get_url: {url: "http://alice:s3%20c%40r%3Aet@127.0.0.1:8080/private/one.txt", dest: /opt/in/private}}
    fields: *brief
    state: *files
  - name: not found
    task: {get_url: {url: "http://127.0.0.1:8080/none", dest: /opt/in/bad}}
    fields: [status_code, response, dest, url]
    state: *files
  - name: no server
    task: {get_url: {url: "http://127.0.0.1:9/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: a certificate that is not trusted
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: a certificate that is not checked
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/curl-tls, validate_certs: false}}
    fields: *brief
    state: *files
  - name: a GET
    task: {uri: {url: "http://127.0.0.1:8080/echo?a=1&b[]=2", headers: {X-Token: t}}}
    fields: [status, redirected, json.method, json.body, "json['x-token']", "json['user-agent']", x_twice, content]
  - name: JSON
    task: {uri: {url: "http://127.0.0.1:8080/echo", method: POST, body_format: json, body: {a: [1, true], b: é}}}
    fields: &answer [status, msg, url, redirected, json, content, content_type, content_length]
  - name: a PUT with a login
    task:
      uri: {url: "http://127.0.0.1:8080/private/echo", method: put, body: "a\n\nb", url_username: alice, url_password: "s3 c@r:et"}
    fields: [status, json]
  - name: a refused login
    task: {uri: {url: "http://alice:wrong@127.0.0.1:8080/private/echo", force_basic_auth: true}}
    fields: [status, msg, www_authenticate]
  - name: an error with a body
    task: {uri: {url: "http://127.0.0.1:8080/none", return_content: true}}
    fields: *answer
  - name: a redirect with a cookie
    task: {uri: {url: "http://127.0.0.1:8080/to/echo"}}
    fields: [status, url, redirected, json.cookie, cookies, cookies_string]
  - name: a POST is not redirected
    task: {uri: {url: "http://127.0.0.1:8080/to/echo", method: POST, status_code: 302}}
    fields: [status, url, redirected, location, set_cookie]
  - name: a POST that follows
    task: {uri: {url: "http://127.0.0.1:8080/to/echo", method: POST, body: x, follow_redirects: all}}
    fields: [status, json.method, json.body]
  - name: HEAD
    task: {uri: {url: "http://127.0.0.1:8080/one.txt", method: HEAD, return_content: true}}
    fields: *answer
  - name: nobody answers
    task: {uri: {url: "http://127.0.0.1:9/", return_content: true}}
    fields: [status, url, redirected, content]
  - name: an authority of its own
    task: {uri: {url: "https://localhost:8443/one.txt", ca_path: /opt/tls/cert.pem, return_content: true}}
    fields: [status, content]
  - name: another status
    task: {uri: {url: "http://127.0.0.1:8080/new", method: POST}}
    fields: *answer
  - name: a list of statuses
    task: {uri: {url: "http://127.0.0.1:8080/new", method: POST, status_code: [200, "201"]}}
    fields: *answer
  - name: a form
    task:
      uri: {url: "http://127.0.0.1:8080/echo", method: POST, body_format: form-urlencoded, body: {a: [1, "x y*~"], b: "&", c: null}}
    fields: *answer
  - name: a form of pairs
    task:
      uri: {url: "http://127.0.0.1:8080/echo", method: POST, body_format: form-urlencoded, body: [[a, 1], [a, 2]]}
    fields: *answer
  - name: a file as the body
    task:
      uri: {url: "http://127.0.0.1:8080/echo", method: PATCH, src: upload.txt, headers: {content-type: text/plain}}
    fields: *answer
  - name: a file of the host as the body
    task: {uri: {url: "http://127.0.0.1:8080/echo", method: POST, src: /srv/www/two.txt, remote_src: true}}
    fields: *answer
  - name: DELETE
    task: {uri: {url: "http://127.0.0.1:8080/echo", method: DELETE}}
    fields: *answer
  - name: a login that is sent at once
    task:
      uri: {url: "http://127.0.0.1:8080/echo", url_username: alice, url_password: "s3 c@r:et", force_basic_auth: true}
    fields: [json.authorization]
  - name: a login that is not asked for
    task: {uri: {url: "http://127.0.0.1:8080/echo", url_username: alice, url_password: "s3 c@r:et"}}
    fields: [json.authorization]
  - name: no redirect
    task: {uri: {url: "http://127.0.0.1:8080/to/echo", follow_redirects: none}}
    fields: [status, location]
  - name: no answer is expected
    task: {uri: {url: "http://127.0.0.1:9/", status_code: -1}}
    fields: [status]
  - name: a charset
    task: {uri: {url: "http://127.0.0.1:8080/latin", return_content: true}}
    fields: *answer
  - name: a packed answer
    task: {uri: {url: "http://127.0.0.1:8080/packed", return_content: true}}
    fields: [content]
  - name: into a file
    task: {uri: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/answer, mode: "0640", status_code: [200, 304]}}
    fields: [status, path]
    state: *files
  - name: into a file that is the same
    task: {uri: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/answer, force: true}}
    fields: [status, path]
    state: *files
    foreseen: false
    ours: {changed: false, changed again: false} # Ansible reports a change each time.
  - name: creates
    task: {uri: {url: "http://127.0.0.1:8080/none", creates: /opt/in/answer}}
    fields: [stdout, status]
  - name: removes
    task: {uri: {url: "http://127.0.0.1:8080/none", removes: /opt/in/none}}
    fields: [stdout, status]
  - name: curl goes
    task: {command: {cmd: mv /usr/bin/curl /usr/bin/curl.gone, creates: /usr/bin/curl.gone}}
  - name: "wget: a new file, after a redirect"
    task: {get_url: {url: "http://127.0.0.1:8080/to/large", dest: /opt/in/wget}}
    fields: *got
    state: *files
  - name: "wget: it is not modified"
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/wget}}
    fields: *got
    state: *files
  - name: "wget: forced"
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/wget, force: true}}
    fields: *got
    state: *files
  - name: "wget: a body that is cut short"
    task: {get_url: {url: "http://127.0.0.1:8080/cut", dest: /opt/in/bad}}
    state: *files
    foreseen: false # Only the download shows it.
  - name: "wget: not found"
    task: {get_url: {url: "http://127.0.0.1:8080/none", dest: /opt/in/bad}}
    fields: [status_code, response, dest, url]
    state: *files
  - name: "wget: no server"
    task: {get_url: {url: "http://127.0.0.1:9/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: "wget: a certificate that is not trusted"
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: "wget: a certificate that is not checked"
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/wget-tls, validate_certs: false}}
    fields: *brief
    state: *files
  - name: "wget: a login"
    task: {get_url: {url: "http://alice:s3%20c%40r%3Aet@127.0.0.1:8080/private/one.txt", dest: /opt/in/wget-private}}
    fields: *brief
    state: *files
  - name: "wget: a body that is packed"
    task: {get_url: {url: "http://127.0.0.1:8080/packed", dest: /opt/in/wget-unpacked}}
    fields: *brief
    state: *files
  - name: "wget: a GET"
    task: {uri: {url: "http://127.0.0.1:8080/echo?a=1&b[]=2", headers: {X-Token: t}}}
    fields: [status, redirected, json.method, json.body, "json['x-token']", "json['user-agent']", x_twice, content]
  - name: "wget: JSON"
    task: {uri: {url: "http://127.0.0.1:8080/echo", method: POST, body_format: json, body: {a: [1, true], b: é}}}
    fields: *answer
  - name: "wget: a PUT with a login"
    task:
      uri: {url: "http://127.0.0.1:8080/private/echo", method: put, body: "a\n\nb", url_username: alice, url_password: "s3 c@r:et"}
    fields: [status, json]
  - name: "wget: a refused login"
    task: {uri: {url: "http://alice:wrong@127.0.0.1:8080/private/echo", force_basic_auth: true}}
    fields: [status, msg, www_authenticate]
  - name: "wget: an error with a body"
    task: {uri: {url: "http://127.0.0.1:8080/none", return_content: true}}
    fields: *answer
  - name: "wget: a redirect with a cookie"
    task: {uri: {url: "http://127.0.0.1:8080/to/echo"}}
    fields: [status, url, redirected, json.cookie, cookies, cookies_string]
  - name: "wget: a POST is not redirected"
    task: {uri: {url: "http://127.0.0.1:8080/to/echo", method: POST, status_code: 302}}
    fields: [status, url, redirected, location, set_cookie]
  - name: "wget: a POST that follows"
    task: {uri: {url: "http://127.0.0.1:8080/to/echo", method: POST, body: x, follow_redirects: all}}
    fields: [status, json.method, json.body]
  - name: "wget: HEAD"
    task: {uri: {url: "http://127.0.0.1:8080/one.txt", method: HEAD, return_content: true}}
    fields: *answer
  - name: "wget: nobody answers"
    task: {uri: {url: "http://127.0.0.1:9/", return_content: true}}
    fields: [status, url, redirected, content]
  - name: "wget: an authority of its own"
    task: {uri: {url: "https://localhost:8443/one.txt", ca_path: /opt/tls/cert.pem, return_content: true}}
    fields: [status, content]
  - name: wget goes
    task: {command: {cmd: mv /usr/bin/wget /usr/bin/wget.gone, creates: /usr/bin/wget.gone}}
  - name: "apt: a new file, after a redirect"
    task: {get_url: {url: "http://127.0.0.1:8080/to/large", dest: /opt/in/apt}}
    fields: *got
    state: *files
  - name: "apt: it is not modified"
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/apt}}
    fields: *got
    state: *files
  - name: "apt: forced"
    task: {get_url: {url: "http://127.0.0.1:8080/one.txt", dest: /opt/in/apt, force: true}}
    fields: *got
    state: *files
  - name: "apt: a body that is cut short"
    task: {get_url: {url: "http://127.0.0.1:8080/cut", dest: /opt/in/bad}}
    state: *files
    foreseen: false # Only the download shows it.
  - name: "apt: not found"
    task: {get_url: {url: "http://127.0.0.1:8080/none", dest: /opt/in/bad}}
    fields: [status_code, response, dest, url]
    state: *files
  - name: "apt: no server"
    task: {get_url: {url: "http://127.0.0.1:9/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: "apt: a certificate that is not trusted"
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/bad}}
    fields: [status_code]
    state: *files
  - name: "apt: a certificate that is not checked"
    task: {get_url: {url: "https://localhost:8443/one.txt", dest: /opt/in/apt-tls, validate_certs: false}}
    fields: *brief
    state: *files
