package hpcplay.module.hpc.adoption;

import hpcplay.module.hpc.SlurmConf;
import hpcplay.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Compares the keys that concern the whole cluster. */
final class SettingLosses {
    /** Other variables keep these, or they mean nothing to jobs. */
    private static final Pattern SETTLED = Pattern.compile("(?i)ClusterName|SlurmctldHost|Control(Machine|Addr)"
            + "|Backup(Controller|Addr)|Slurm(ctl)?dPidFile|StateSaveLocation|SlurmdSpoolDir");

    /** Where a site has left one of these to Slurm, a value of ours would change how its jobs run. */
    private static final List<String> LEFT_TO_SLURM = List.of(
            "SlurmUser",
            "StateSaveLocation",
            "SelectType",
            "SelectTypeParameters",
            "ProctrackType",
            "TaskPlugin",
            "PriorityType",
            "DefMemPerCPU",
            "AccountingStorageEnforce");

    /** Slurm's own defaults, which its configurator writes out. */
    private static final Map<String, String> DEFAULTS = SlurmConf.parse("""
            SlurmctldPort=6817 SlurmdPort=6818 SlurmdUser=root MpiDefault=none SwitchType=switch/none
            TaskPlugin=task/none InactiveLimit=0 KillWait=30 MinJobAge=300 SlurmctldTimeout=120 SlurmdTimeout=300
            Waittime=0 JobCompType=jobcomp/none JobAcctGatherFrequency=30 JobAcctGatherType=jobacct_gather/none
            AccountingStorageType=accounting_storage/none AccountingStoragePort=6819 CredType=cred/munge
            SlurmctldDebug=info SlurmdDebug=info""").settings();

    private SettingLosses() {}

    /** A key that the site has put in slurm_conf is its own decision. */
    static void find(SlurmConf old, SlurmConf wanted, Collection<String> decided, Losses losses) {
        Map<String, String> before = old.settings();
        Map<String, String> after = wanted.settings();
        Map<String, Value> keeping = SlurmConf.anyCase();
        before.forEach((key, value) -> {
            String coming = after.getOrDefault(key, DEFAULTS.getOrDefault(key, ""));
            boolean ownDatabase = key.equalsIgnoreCase("AccountingStorageHost")
                    && value.matches("localhost|127\\.0\\.0\\.1")
                    && !coming.isEmpty();
            if (!SETTLED.matcher(key).matches() && !ownDatabase && !Losses.same(value, coming))
                keeping.put(key, Value.of(value));
        });
        LEFT_TO_SLURM.stream()
                .filter(key -> after.containsKey(key) && !before.containsKey(key))
                .forEach(key -> keeping.put(key, Value.NONE));
        decided.forEach(keeping::remove);
        losses.keepBy("slurm_conf", keeping);
        for (String controller : old.controllers().keySet()) {
            if (!controller.equals("localhost")
                    && !wanted.controllers().containsKey(controller.split("\\.", 2)[0]))
                losses.add("The controller " + controller + " is not in the group 'head'. Put it there.");
        }
    }
}
