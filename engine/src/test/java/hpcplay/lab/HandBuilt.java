package hpcplay.lab;

import java.nio.file.Path;
import java.util.List;

/** Sets a cluster up as an administrator would without hpcplay: node01 is its head, and the other two are workers. */
final class HandBuilt {
    static final List<String> NODES = List.of("node01", "node02", "node03");
    static final String GROUPS = "[head]\nnode01\n[workers]\nnode[02:03]\n";

    private static final String COMMON = """
            set -e
            printf '127.0.0.1 localhost\\n' >/etc/hosts
            for n in 1 2 3; do echo "198.18.0.1$n node0$n" >>/etc/hosts; done
            groupadd -g 901 slurm; useradd -u 901 -g slurm -d /srv/slurm slurm
            printf '#!/bin/sh\\nexit 101\\n' >/usr/sbin/policy-rc.d; chmod +x /usr/sbin/policy-rc.d
            { apt-get update && apt-get install -y --no-install-recommends slurm-client %1$s; } >/dev/null 2>&1
            rm /usr/sbin/policy-rc.d
            printf 'handmade%%.0s' $(seq 10) >/etc/munge/munge.key
            install -d -o slurm -g slurm /var/spool/slurmctld /var/spool/slurmd /var/log/slurm
            cat >/etc/slurm/slurm.conf <<'END'
            # Ours.
            clustername=Orchard
            SlurmctldHost=node01
            SlurmUser=slurm
            SlurmctldPort=6817
            StateSaveLocation=/var/spool/slurmctld/   # keep!
            SlurmctldPidFile=/run/slurmctld/slurmctld.pid
            SlurmctldLogFile=/var/log/slurm/slurmctld.log
            ProctrackType=proctrack/linuxproc
            SelectType=select/cons_tres
            SelectTypeParameters=CR_Core_Memory
            MaxArraySize=5001
            Include nodes.conf
            PartitionName=DEFAULT MaxTime=7-00:00:00 State=UP
            PartitionName=main Nodes=ALL Default=YES
            PartitionName=debug Nodes=node03 MaxTime=30 \\
              OverSubscribe=YES
            END
            echo "NodeName=node[02-03] CPUs=$(lscpu -p=socket,core | grep -v '#' | sort -u | wc -l) RealMemory=1000" >/etc/slurm/nodes.conf
            echo CgroupPlugin=%2$s >/etc/slurm/cgroup.conf
            systemctl restart munge; systemctl restart %1$s""";

    private HandBuilt() {}

    static LiveLab up(String name, String suite, Path folder) {
        LiveLab lab = LiveLab.up(name, suite, folder, NODES.toArray(String[]::new));
        String cgroups = suite.equals(Cluster.DEBIAN_12) ? "cgroup/v1" : "disabled";
        NODES.parallelStream()
                .forEach(node ->
                        lab.root(node, COMMON.formatted(node.equals(LiveLab.HEAD) ? "slurmctld" : "slurmd", cgroups)));
        lab.groups(GROUPS);
        lab.await("[ \"$(sinfo -h -p main -o '%t %D')\" = 'idle 2' ]");
        return lab;
    }
}
