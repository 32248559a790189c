#!/bin/sh
# Prepares a lab host for RpmModulesIT: signs its repositories, and gives one a group and a module with two streams.
set -e
gpg --quiet --batch --passphrase '' --quick-generate-key lab rsa2048 sign never 2>/dev/null
gpg --armor --export lab >/opt/key.asc
rpmsign -D '__gpg /usr/bin/gpg' -D '_gpg_name lab' --addsign /opt/base/*.rpm /opt/updates/*.rpm /opt/files/loose-*.rpm >/dev/null 2>&1

cat >/opt/groups.xml <<'END'
<comps><group><id>tools</id><name>Lab Tools</name><description>test</description><uservisible>true</uservisible>
<packagelist><packagereq type="mandatory">hammer</packagereq></packagelist></group></comps>
END
for stream in 10 13; do
  cat <<END
---
document: modulemd
version: 2
data:
  name: db
  stream: "$stream"
  version: 1
  context: abc
  arch: $(uname -m)
  summary: test
  description: test
  license: {module: [none]}
  profiles: {server: {rpms: [db-server]}, client: {rpms: [db-client]}}
  artifacts: {rpms: ["db-server-0:$stream.1-1.noarch", "db-client-0:$stream.1-1.noarch"]}
...
END
done >/opt/modules.yaml
cat >>/opt/modules.yaml <<'END'
---
document: modulemd-defaults
version: 1
data: {module: db, stream: "10", profiles: {"10": [server], "13": [server]}}
...
END
createrepo_c --quiet --groupfile /opt/groups.xml /opt/base
modifyrepo_c --mdtype=modules /opt/modules.yaml /opt/base/repodata
createrepo_c --quiet /opt/updates
for folder in base updates; do gpg --quiet --detach-sign --armor "/opt/$folder/repodata/repomd.xml"; done
