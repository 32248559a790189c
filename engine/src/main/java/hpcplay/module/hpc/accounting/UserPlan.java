package hpcplay.module.hpc.accounting;

import hpcplay.host.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The commands for users, which it also notes in the ledger. Users who need the same change share a command. */
record UserPlan(Declaration declared, Ledger ledger, Sacctmgr sacctmgr) {
    private record Addition(String account, Association.Allowance allowance) {}

    private record Reallowance(String account, Association.Allowance from, Association.Allowance to) {}

    private record Move(String from, String to) {}

    /** Keeps an argument far below the kernel's limit of 128 KiB. */
    private static final int USERS_IN_A_COMMAND = 500;

    /** Without it, a change would also reach the user's associations for single partitions. */
    private static final String NO_PARTITION = "partition=\"\"";

    /** Changes the QoS of the associations that exist. */
    List<Command> allowances(List<Membership> memberships) {
        Map<Reallowance, List<String>> batches = new LinkedHashMap<>();
        for (Membership membership : memberships) {
            for (String account : membership.accounts()) {
                ledger.find(Association.Key.ofUser(membership.user(), account)).ifPresent(present -> {
                    Association.Allowance wanted = ledger.allowanceFor(present, membership.qos());
                    if (wanted.equals(present.own())) return;
                    join(batches, new Reallowance(account, present.own(), wanted), membership);
                    ledger.associations().put(present.key(), present.with(wanted));
                });
            }
        }
        return commands(
                batches,
                (change, users) -> sacctmgr.modify(
                        "user",
                        sacctmgr.named(users, "account=" + change.account(), NO_PARTITION),
                        change.to().settings(),
                        change.from().settings()),
                change -> "QoS in %s: %s -> %s"
                        .formatted(
                                change.account(),
                                change.from().shown(),
                                change.to().shown()));
    }

    /** Adds the missing associations. A new user's first becomes the default, so all of those go before the others. */
    List<Command> additions(List<Membership> memberships) {
        Map<Addition, List<String>> firsts = new LinkedHashMap<>();
        Map<Addition, List<String>> others = new LinkedHashMap<>();
        for (Membership membership : memberships) {
            Association.Allowance allowance = Association.Allowance.only(membership.qos());
            for (String account : membership.accounts()) {
                Association.Key key = Association.Key.ofUser(membership.user(), account);
                if (ledger.find(key).isPresent()) continue;
                boolean first = ledger.defaultAccounts().putIfAbsent(membership.user(), account) == null;
                join(first ? firsts : others, new Addition(account, allowance), membership);
                ledger.associations().put(key, new Association(key, account, Declaration.ONE_SHARE, allowance));
            }
        }
        return Stream.of(firsts, others)
                .flatMap(batches -> commands(
                        batches,
                        (addition, users) -> sacctmgr.add(
                                "user",
                                sacctmgr.named(users, "account=" + addition.account()),
                                addition.allowance().settingsWhenNew()),
                        addition -> "add to " + addition.account()
                                + addition.allowance().shownWhenNew())
                        .stream())
                .toList();
    }

    List<Command> defaultAccounts(List<Membership> memberships) {
        Map<Move, List<String>> batches = new LinkedHashMap<>();
        for (Membership membership : memberships) {
            String present = ledger.defaultAccounts().getOrDefault(membership.user(), "");
            String wanted = membership.defaultAccount(present, declared);
            if (wanted.equals(present)) continue;
            join(batches, new Move(present, wanted), membership);
            ledger.defaultAccounts().put(membership.user(), wanted);
        }
        return commands(
                batches,
                (move, users) -> sacctmgr.modify(
                        "user",
                        sacctmgr.named(users),
                        List.of("defaultaccount=" + move.to()),
                        List.of("defaultaccount=" + move.from())),
                move -> "default account " + move.from() + " -> " + move.to());
    }

    private static <T> void join(Map<T, List<String>> batches, T change, Membership membership) {
        batches.computeIfAbsent(change, key -> new ArrayList<>()).add(membership.user());
    }

    private static <T> List<Command> commands(
            Map<T, List<String>> batches, BiFunction<T, List<String>, Command> making, Function<T, String> phrase) {
        List<Command> commands = new ArrayList<>();
        batches.forEach((change, all) -> {
            for (int start = 0; start < all.size(); start += USERS_IN_A_COMMAND) {
                List<String> users = all.subList(start, Math.min(all.size(), start + USERS_IN_A_COMMAND));
                Command command = making.apply(change, users);
                for (String user : users) command = command.described("Slurm user " + user, phrase.apply(change));
                commands.add(command);
            }
        });
        return commands;
    }
}
