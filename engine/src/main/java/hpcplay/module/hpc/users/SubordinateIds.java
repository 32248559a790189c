package hpcplay.module.hpc.users;

import hpcplay.host.HostFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives each user one range of subordinate ids for all hosts, since containers leave files in shared homes. */
final class SubordinateIds {
    /** Above every uid that useradd, systemd or SSSD gives out, so that no container can act as a real user. */
    private static final long FIRST = 1L << 31;

    private static final long COUNT = 65536;
    private static final long SLOTS = 32000;

    /** A line of /etc/subuid or /etc/subgid, and the hosts that have it. */
    private record Claim(String line, IdRange range, Set<String> hosts) {}

    private final Map<String, Claim> claims = new LinkedHashMap<>();
    private final Findings findings;

    SubordinateIds(
            List<HostAccounts> hosts, Collection<Ledger.Member> members, List<String> forgotten, Findings findings) {
        this.findings = findings;
        for (HostAccounts host : hosts) {
            for (String line : host.subordinateLines()) {
                if (!claims.containsKey(line)) IdRange.onLine(line).ifPresent(range -> claim(line, range));
                if (claims.containsKey(line)) claims.get(line).hosts().add(host.host());
            }
        }
        claims.keySet().removeIf(line -> forgotten.contains(line.split(":", 2)[0]));
        members.forEach(member ->
                member.subordinateIds().ifPresent(range -> claim(range.lineFor(member.name()), range)));
    }

    /** A range that the user has somewhere is kept if it is free everywhere, as their images rest on it. */
    Ledger.Member assign(Ledger.Member user) {
        if (user.subordinateIds().isPresent()) {
            for (Claim rival : rivals(user, user.subordinateIds().get())) {
                findings.refuse(
                        rival.hosts(),
                        "the subordinate ids '%s' overlap those of %s; move them in /etc/subuid and /etc/subgid"
                                .formatted(rival.line(), user.name()));
            }
            return user;
        }
        List<IdRange> held = claims.values().stream()
                .filter(claim -> IdRange.isOwnedBy(claim.line(), user))
                .map(Claim::range)
                .toList();
        IdRange range = held.stream()
                .filter(candidate -> rivals(user, candidate).isEmpty())
                .findFirst()
                .orElseGet(() -> free(user));
        if (!held.stream().allMatch(range::equals)) {
            findings.note(
                    List.of(),
                    user.name() + " gets the same subordinate ids on all hosts; containers made under other ids need"
                            + " 'podman system migrate'");
        }
        claim(range.lineFor(user.name()), range);
        return user.with(range);
    }

    private IdRange free(Ledger.Member user) {
        for (long step = 0; step < SLOTS; step++) {
            IdRange range = new IdRange(FIRST + (user.uid() + step) % SLOTS * COUNT, COUNT);
            if (rivals(user, range).isEmpty()) return range;
        }
        throw new HostFailure("no subordinate ids are left for " + user.name() + "; see /etc/subuid and /etc/subgid");
    }

    private List<Claim> rivals(Ledger.Member user, IdRange range) {
        return claims.values().stream()
                .filter(claim -> claim.range().overlaps(range) && !IdRange.isOwnedBy(claim.line(), user))
                .toList();
    }

    private void claim(String line, IdRange range) {
        claims.putIfAbsent(line, new Claim(line, range, new HashSet<>()));
    }

    /** The lines of a host's file once every user has their range. A user who has it keeps any others too. */
    static List<String> lines(List<String> before, Collection<Ledger.Member> users, List<String> forgotten) {
        List<String> after = new ArrayList<>(before);
        after.removeIf(line -> forgotten.contains(line.split(":", 2)[0]));
        Set<String> present = new HashSet<>(after);
        for (Ledger.Member user : users) {
            Optional<String> wanted = user.subordinateIds().map(range -> range.lineFor(user.name()));
            if (!user.listed() || wanted.isEmpty() || present.contains(wanted.get())) continue;
            after.removeIf(line -> IdRange.isOwnedBy(line, user));
            after.add(wanted.get());
        }
        return after;
    }
}
