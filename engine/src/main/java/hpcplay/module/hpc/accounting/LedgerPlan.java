package hpcplay.module.hpc.accounting;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Command;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The commands that bring the database to the declaration, and what it then holds. They never remove anything. */
final class LedgerPlan {
    private final Declaration declared;
    private final Sacctmgr sacctmgr;
    private final Ledger ledger;
    private final List<Command> commands = new ArrayList<>();

    /** GPU limits are left out unless the database counts GPUs, or is said to do so by now. */
    LedgerPlan(Declaration declared, ControllerSurvey survey, Ledger found, Sacctmgr sacctmgr, boolean withGpuLimits) {
        this.declared = declared;
        this.sacctmgr = sacctmgr;
        this.ledger = found.draft();
        if (ledger.associations().isEmpty()) addCluster();
        declared.qos().forEach(qos -> converge(withGpuLimits ? qos : qos.withoutGpuLimit()));
        offerQosToAll();

        List<Membership> memberships = Membership.all(declared, survey.members(), ledger);
        List<Command> accountChanges = new ArrayList<>();
        for (Declaration.Account account : accounts(memberships)) {
            ledger.find(Association.Key.ofAccount(account.name()))
                    .ifPresentOrElse(present -> accountChanges.addAll(converge(present, account)), () -> add(account));
        }
        UserPlan users = new UserPlan(declared, ledger, sacctmgr);
        // Slurm refuses to take a QoS from an account while a user of it has that QoS as default.
        commands.addAll(users.allowances(memberships));
        commands.addAll(accountChanges);
        commands.addAll(users.additions(memberships));
        commands.addAll(users.defaultAccounts(memberships));
    }

    List<Command> commands() {
        return commands;
    }

    Ledger outcome() {
        return ledger;
    }

    private void addCluster() {
        commands.add(sacctmgr.add("cluster", List.of("name=" + declared.cluster()), List.of())
                .described("cluster " + declared.cluster(), "add to the accounting database"));
        Association.Allowance normal = new Association.Allowance(Set.of(Qos.NORMAL), "");
        put(new Association(Association.Key.ofAccount(Association.ROOT), "", Declaration.ONE_SHARE, normal));
        Association.Key root = Association.Key.ofUser("root", Association.ROOT);
        put(new Association(root, Association.ROOT, Declaration.ONE_SHARE, Association.Allowance.INHERITED));
        ledger.defaultAccounts().put(root.user(), root.account());
    }

    private void converge(Qos wanted) {
        Optional<Qos> found = Optional.ofNullable(ledger.qos().put(wanted.name(), wanted));
        if (found.equals(Optional.of(wanted))) return;
        Qos old = found.orElse(Qos.plain(wanted.name()));
        List<String> selection = List.of("name=" + wanted.name());
        Map<String, String> before = old.shown();
        String differences = wanted.shown().entrySet().stream()
                .filter(setting -> !setting.getValue().equals(before.get(setting.getKey())))
                .map(setting -> setting.getKey() + " "
                        + (found.isPresent() ? before.get(setting.getKey()) + " -> " : "") + setting.getValue())
                .collect(joining(", "));
        String subject = "QoS " + wanted.name();
        commands.add(
                found.isPresent()
                        ? sacctmgr.modify("qos", selection, wanted.settingsFrom(old), old.settingsFrom(wanted))
                                .described(subject, differences)
                        : sacctmgr.add("qos", selection, wanted.settingsFrom(old))
                                .described(subject, "create: " + differences));
    }

    /** Every association that is not restricted inherits from the root, the undeclared ones too. */
    private void offerQosToAll() {
        Association root =
                ledger.find(Association.Key.ofAccount(Association.ROOT)).orElseThrow();
        Set<String> all = new HashSet<>(root.own().qos());
        String added = declared.qos().stream().map(Qos::name).filter(all::add).collect(joining(","));
        if (added.isEmpty()) return;
        commands.add(sacctmgr.modify(
                        "cluster",
                        List.of("name=" + declared.cluster()),
                        List.of("qos+=" + added),
                        List.of("qos-=" + added))
                .described("cluster " + declared.cluster(), "offer the QoS " + added));
        put(root.with(new Association.Allowance(all, root.own().preferred())));
    }

    /** The declared accounts, and the default one if somebody needs it and it is missing. */
    private List<Declaration.Account> accounts(List<Membership> memberships) {
        String fallback = declared.defaultAccount();
        List<Declaration.Account> accounts = new ArrayList<>(declared.accounts());
        boolean missing = ledger.find(Association.Key.ofAccount(fallback)).isEmpty()
                && accounts.stream().noneMatch(account -> account.name().equals(fallback));
        if (missing
                && memberships.stream()
                        .anyMatch(membership -> membership.accounts().contains(fallback)))
            accounts.add(new Declaration.Account(fallback, Declaration.ONE_SHARE, List.of(), List.of()));
        return accounts;
    }

    private void add(Declaration.Account account) {
        Association.Allowance allowance = Association.Allowance.only(account.qos());
        List<String> settings = new ArrayList<>(allowance.settingsWhenNew());
        settings.add("fairshare=" + account.fairshare());
        commands.add(sacctmgr.add("account", sacctmgr.named(List.of(account.name())), settings)
                .described(subject(account), "create: fairshare " + account.fairshare() + allowance.shownWhenNew()));
        put(new Association(
                Association.Key.ofAccount(account.name()), Association.ROOT, account.fairshare(), allowance));
    }

    private List<Command> converge(Association present, Declaration.Account account) {
        // Unless its users are left out, Slurm 22.05 wants each of them to have the account's default QoS.
        List<String> selection = sacctmgr.named(List.of(account.name()), "user=\"\"");
        Association.Allowance allowance = ledger.allowanceFor(present, account.qos());
        List<Command> changes = new ArrayList<>();
        if (!present.fairshare().equals(account.fairshare())) {
            changes.add(sacctmgr.modify(
                            "account",
                            selection,
                            List.of("fairshare=" + account.fairshare()),
                            List.of("fairshare=" + present.fairshare()))
                    .described(subject(account), "fairshare " + present.fairshare() + " -> " + account.fairshare()));
        }
        if (!present.own().equals(allowance)) {
            changes.add(sacctmgr.modify(
                            "account",
                            selection,
                            allowance.settings(),
                            present.own().settings())
                    .described(subject(account), "QoS " + present.own().shown() + " -> " + allowance.shown()));
        }
        put(new Association(present.key(), present.parent(), account.fairshare(), allowance));
        return changes;
    }

    private void put(Association association) {
        ledger.associations().put(association.key(), association);
    }

    private static String subject(Declaration.Account account) {
        return "Slurm account " + account.name();
    }
}
