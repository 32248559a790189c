package hpcplay.module.hpc.users;

import hpcplay.host.file.HostPath;
import hpcplay.module.hpc.Report;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What an {@link AccountProbe} found on one host. */
record HostAccounts(String host, Database users, Database groups, Report report) {
    /** The local accounts with the forgotten names, and their groups, count as gone. */
    static HostAccounts read(String host, String answer, Collection<String> forgotten) {
        Report report = Report.parse(answer);
        return new HostAccounts(
                host,
                database(report, "passwd", Table.USER, forgotten),
                database(report, "group", Table.GROUP, forgotten),
                report);
    }

    private static Database database(Report report, String name, Pattern form, Collection<String> forgotten) {
        return new Database(
                new Table(report.lines(name), form, forgotten),
                new Table(report.lines("directory " + name), form, List.of()));
    }

    /** The local accounts, with those that are to be forgotten. */
    Table allLocalUsers() {
        return new Table(report.lines("passwd"), Table.USER, List.of());
    }

    Ledger ledger() {
        return Ledger.parse(report.lines("ledger"), host);
    }

    /** The account that hpcplay logs in with. */
    String deployer() {
        return report.text("deployer");
    }

    boolean isClosed(String user) {
        return report.lines("closed").contains(user);
    }

    boolean lacksShell(String shell) {
        return report.lines("missing shells").contains(shell);
    }

    List<String> subordinateLines() {
        return report.lines("subordinate");
    }

    /** The owner of each folder among the homes, by path. */
    Map<String, Long> homeOwners() {
        Map<String, Long> owners = new TreeMap<>();
        report.lines("homes").stream()
                .filter(line -> line.matches("\\d+:/.*"))
                .map(line -> line.split(":", 2))
                .forEach(parts -> owners.put(HostPath.of(parts[1]).toString(), Long.parseLong(parts[0])));
        return owners;
    }
}
