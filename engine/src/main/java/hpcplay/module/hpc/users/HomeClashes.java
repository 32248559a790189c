package hpcplay.module.hpc.users;

import hpcplay.host.file.HostPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the homes that would put one person's files in another's hands. */
final class HomeClashes {
    private HomeClashes() {}

    static void find(Ledger ledger, List<HostAccounts> hosts, IdSpace uids, Findings findings) {
        Map<String, Ledger.Member> byHome = new HashMap<>();
        Map<Long, Ledger.Member> newByUid = new HashMap<>();
        for (Ledger.Member user : ledger.users().values()) {
            if (!user.listed()) continue;
            Ledger.Member other = byHome.putIfAbsent(user.home(), user);
            if (other != null) {
                findings.refuse("%s and %s have the same home, %s".formatted(other.name(), user.name(), user.home()));
            }
            if (uids.numbered(user.uid()).isEmpty() && !user.inDirectory()) newByUid.put(user.uid(), user);
        }
        for (HostAccounts host : hosts) {
            host.homeOwners().forEach((path, owner) -> {
                Ledger.Member resident = byHome.get(path);
                Ledger.Member heir = newByUid.get(owner);
                if (resident != null && resident.uid() != owner) {
                    findings.refuse(
                            host,
                            "%s belongs to the uid %d, not to %s (%d); list that uid, or move or chown the folder"
                                    .formatted(path, owner, resident.name(), resident.uid()));
                } else if (heir != null && !HostPath.of(heir.home()).isWithin(HostPath.of(path))) {
                    findings.refuse(
                            host,
                            "the uid %d of the new user %s owns %s; choose another, or make that folder their home"
                                    .formatted(owner, heir.name(), path));
                }
            });
        }
    }
}
