package hpcplay.module.hpc.adoption;

import hpcplay.host.Host;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.module.hpc.SlurmConf;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares one host's hand-written files with those that a run would write. It returns the {@code variables} that keep
 * what would be lost, and a sentence for each thing that stays {@code unkept}.
 */
public final class AdoptionModule implements TaskModule {
    private static final Parameter<String> SLURM_TEXT =
            Parameter.text("slurm_text", "On the head: the new slurm.conf.");
    private static final Parameter<String> CGROUP_TEXT =
            Parameter.text("cgroup_text", "On a worker: the new cgroup.conf.");
    private static final Parameter<Map<String, Value>> DATABASE_KEYS =
            Fields.mapping("slurmdbd_settings", "On the accounting host: the fixed keys of slurmdbd.conf.");
    private static final Parameter<Map<String, Value>> SLURM_CONF =
            Fields.mapping("slurm_conf", "The site's keys of slurm.conf.").orElse(Map.of());
    private static final Parameter<Map<String, Value>> DATABASE_CONF =
            Fields.mapping("slurmdbd_conf", "The site's keys of slurmdbd.conf.").orElse(Map.of());
    private static final Parameter<Map<String, Value>> HOSTNAMES =
            Fields.mapping("hostnames", "Each host's name in Slurm.").orElse(Map.of());
    private static final Parameter<Map<String, Value>> GROUPS =
            Fields.mapping("groups", "The inventory's groups.").orElse(Map.of());

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "slurm_adoption",
                "Tell what replacing a site's Slurm configuration would lose.",
                SLURM_TEXT,
                CGROUP_TEXT,
                DATABASE_KEYS,
                SLURM_CONF,
                DATABASE_CONF,
                HOSTNAMES,
                GROUPS);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Losses losses = new Losses();
        arguments.find(SLURM_TEXT).map(SlurmConf::parse).ifPresent(wanted -> {
            SlurmConf old = file("slurm.conf", host);
            SettingLosses.find(old, wanted, arguments.get(SLURM_CONF).keySet(), losses);
            NodeLosses.find(old, wanted, losses);
            partitions(arguments).find(old, wanted, losses);
        });
        arguments
                .find(CGROUP_TEXT)
                .ifPresent(text -> FileLosses.inCgroupConf(file("cgroup.conf", host), SlurmConf.parse(text), losses));
        arguments.find(DATABASE_KEYS).ifPresent(keys -> {
            Map<String, String> fixed = SlurmConf.anyCase();
            keys.forEach((key, value) -> fixed.put(key, PythonText.str(value)));
            FileLosses.inSlurmdbdConf(
                    file("slurmdbd.conf", host),
                    fixed,
                    arguments.get(DATABASE_CONF).keySet(),
                    losses);
        });
        return Step.done(losses.result());
    }

    private static SlurmConf file(String name, Host host) {
        return host.observe(new SlurmConf.OnHost("/etc/slurm/" + name));
    }

    private static PartitionLosses partitions(Arguments arguments) {
        Map<String, String> hosts = new LinkedHashMap<>();
        arguments.get(HOSTNAMES).forEach((name, hostname) -> hosts.put(PythonText.str(hostname), name));
        Fields written = new Fields("groups", Value.Dict.of(arguments.get(GROUPS)));
        Map<String, List<String>> groups = new LinkedHashMap<>();
        written.names().forEach(group -> groups.put(group, written.texts(group)));
        return new PartitionLosses(hosts, groups);
    }
}
