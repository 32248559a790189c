package hpcplay.module.hpc.adoption;

import hpcplay.module.hpc.SlurmConf;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compares the other files that a run replaces. */
final class FileLosses {
    /** A key of cgroup.conf, Slurm's default for it, and the end of its variable's name. */
    private record Limit(String key, String unset, String variable) {}

    private static final List<Limit> LIMITS = List.of(
            new Limit("ConstrainCores", "no", "constrain_cores"),
            new Limit("ConstrainRAMSpace", "no", "constrain_ram"),
            new Limit("ConstrainSwapSpace", "no", "constrain_swap"),
            new Limit("ConstrainDevices", "no", "constrain_devices"),
            new Limit("AllowedRAMSpace", "100", "allowed_ram_percent"),
            new Limit("AllowedSwapSpace", "0", "allowed_swap_percent"),
            new Limit("MaxRAMPercent", "100", "max_ram_percent"),
            new Limit("MaxSwapPercent", "100", "max_swap_percent"));

    /** These follow from the host and its version. */
    private static final Pattern CGROUP_SETTLED = Pattern.compile("(?i)Cgroup.*|AllowedDevicesFile|TaskAffinity");

    private static final Pattern DATABASE_SETTLED =
            Pattern.compile("(?i)Dbd(Host|Addr)|LogFile|PidFile|StorageUser|SlurmUser");

    private FileLosses() {}

    static void inCgroupConf(SlurmConf old, SlurmConf wanted, Losses losses) {
        if (old.isEmpty()) return;
        Map<String, String> before = old.settings();
        for (Limit limit : LIMITS) {
            String value = Objects.requireNonNullElse(before.remove(limit.key()), limit.unset());
            Optional<String> coming = wanted.setting(limit.key());
            if (Losses.same(value, coming.orElse(limit.unset()))) continue;
            if (coming.isEmpty()) losses.keepBy("slurm_confinement", true);
            else losses.keepBy("slurm_cgroup_" + limit.variable(), value.toLowerCase(Locale.ROOT));
        }
        before.forEach((key, value) -> {
            if (!CGROUP_SETTLED.matcher(key).matches())
                losses.add("cgroup.conf: hpcplay has no variable for " + key + "=" + value + ".");
        });
    }

    /** The fixed keys are those that slurmdbd_conf cannot hold, and the decided ones those that it has. */
    static void inSlurmdbdConf(SlurmConf old, Map<String, String> fixed, Collection<String> decided, Losses losses) {
        Map<String, String> keeping = SlurmConf.anyCase();
        old.settings().forEach((key, value) -> {
            String ours = fixed.get(key);
            if (ours == null) {
                keeping.put(key, value);
            } else if (!DATABASE_SETTLED.matcher(key).matches()
                    && !Losses.same(value.replace("127.0.0.1", "localhost"), ours)) {
                losses.add(("slurmdbd.conf has %s=%s, where hpcplay needs %s. Leave the group 'accounting' out,"
                                + " and slurmdbd stays yours.")
                        .formatted(key, value, ours));
            }
        });
        decided.forEach(keeping::remove);
        losses.keepBy("slurmdbd_conf", keeping);
    }
}
