package hpcplay.module.hpc.accounting;

import static java.util.Objects.requireNonNull;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.hpc.Report;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the accounting database holds for one cluster.
 *
 * @param associations empty until the cluster is added
 * @param countsGpus whether a controller has told it of {@code gres/gpu}, without which no limit can name GPUs
 */
record Ledger(
        Map<String, Qos> qos,
        Map<Association.Key, Association> associations,
        Map<String, String> defaultAccounts,
        boolean countsGpus) {
    static final Ledger NEW = new Ledger(Map.of(Qos.NORMAL, Qos.plain(Qos.NORMAL)), Map.of(), Map.of(), false);

    /** Asks slurmdbd for all of it at once. */
    record Query(Sacctmgr sacctmgr) implements Observation<Ledger> {
        @Override
        public Shell script() {
            String cluster = "cluster=" + sacctmgr.cluster();
            return Shell.lines(List.of(
                    Shell.script("[ -e {} ] || { echo 'slurmdbd is not set up yet' >&2; exit 1; }", sacctmgr.config()),
                    section("qos", "qos", Qos.FORMAT),
                    section("tres", "tres", "format=type,name"),
                    section("users", "user", "withassoc", cluster, "format=user,defaultaccount"),
                    section("effective", "assoc", cluster, "format=account,user,partition,qos,parentname"),
                    section(
                            "own",
                            "assoc",
                            "woplimits",
                            cluster,
                            "format=account,user,partition,qos,defaultqos,share")));
        }

        @Override
        public Ledger parse(Reply reply) {
            if (!reply.succeeded()) throw HostFailure.missing("slurmdbd does not answer: " + reply.complaint());
            Report report = Report.parse(reply.stdout());
            Map<String, Qos> qos = new LinkedHashMap<>();
            rows(report, "qos").map(Qos::stored).forEach(found -> qos.put(found.name(), found));
            Map<String, String> defaults = new HashMap<>();
            rows(report, "users").forEach(row -> defaults.put(row.get(0), row.get(1)));
            return new Ledger(
                    qos, associations(report), defaults, report.lines("tres").contains("gres|gpu"));
        }

        private Shell section(String heading, String... query) {
            return Shell.script("echo {}; {} || exit", "== " + heading, sacctmgr.show(List.of(query)));
        }

        private static Map<Association.Key, Association> associations(Report report) {
            Map<Association.Key, List<String>> effective = new HashMap<>();
            rows(report, "effective").forEach(row -> effective.put(key(row), row));
            Map<Association.Key, Association> associations = new LinkedHashMap<>();
            rows(report, "own").filter(row -> effective.containsKey(key(row))).forEach(row -> {
                Association.Key key = key(row);
                List<String> seen = requireNonNull(effective.get(key));
                // After "qos+=x" its own list shows only x, although it has its parent's too.
                Set<String> qos = row.get(3).isEmpty()
                        ? Set.of()
                        : Set.copyOf(List.of(seen.get(3).split(",")));
                String parent = key.user().isEmpty() ? seen.get(4) : key.account();
                associations.put(
                        key, new Association(key, parent, row.get(5), new Association.Allowance(qos, row.get(4))));
            });
            return associations;
        }

        private static Association.Key key(List<String> row) {
            return new Association.Key(row.get(0), row.get(1), row.get(2));
        }

        private static Stream<List<String>> rows(Report report, String heading) {
            return report.lines(heading).stream().map(line -> List.of(line.split("\\|", -1)));
        }
    }

    /** A copy whose maps a plan may change. */
    Ledger draft() {
        return new Ledger(
                new LinkedHashMap<>(qos),
                new LinkedHashMap<>(associations),
                new HashMap<>(defaultAccounts),
                countsGpus);
    }

    Optional<Association> find(Association.Key key) {
        return Optional.ofNullable(associations.get(key));
    }

    /** The QoS that an account has, and hands down. */
    Set<String> qosOf(String account) {
        return find(Association.Key.ofAccount(account)).map(this::qosOf).orElse(Set.of());
    }

    Set<String> qosOf(Association association) {
        return association.own().qos().isEmpty()
                ? qosOf(association.parent())
                : association.own().qos();
    }

    /**
     * What a declared association should allow: its restriction, or else all that its parent has. It then also keeps
     * any QoS that is not on general offer, which only an administrator can have given it.
     */
    Association.Allowance allowanceFor(Association association, List<String> restriction) {
        if (!restriction.isEmpty()) return Association.Allowance.only(restriction);
        Association.Allowance own = association.own();
        Set<String> inherited = qosOf(association.parent());
        if (own.qos().isEmpty()) return inherited.contains(own.preferred()) ? own : Association.Allowance.INHERITED;
        Set<String> all = new TreeSet<>(own.qos());
        all.removeAll(qosOf(Association.ROOT));
        if (all.isEmpty()) return Association.Allowance.INHERITED;
        all.addAll(inherited);
        if (all.equals(own.qos())) return own;
        // Slurm checks the default against the list at once, when the parent may still have its old one.
        String parents = find(Association.Key.ofAccount(association.parent()))
                .map(parent -> parent.own().preferred())
                .orElse("");
        return new Association.Allowance(
                all,
                Stream.of(own.preferred(), parents, Qos.NORMAL)
                        .filter(all::contains)
                        .findFirst()
                        .orElse(""));
    }
}
