package hpcplay.history;

import hpcplay.host.Identity;
import hpcplay.run.Journal;
import hpcplay.transport.Account;
import hpcplay.transport.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A host, and the account that changed it. It holds no password.
 *
 * @param host the inventory's name for it
 * @param ssh empty for the local connection
 */
public record Place(int id, String host, Identity.Answer identity, Optional<Ssh> ssh, Optional<Sudo> sudo) {
    public record Ssh(
            String address,
            Optional<Integer> port,
            Optional<String> user,
            Optional<String> keyFile,
            List<String> arguments,
            long timeoutSeconds) {}

    public record Sudo(String user, List<String> flags) {}

    static Place of(int id, Journal.Site site, Identity.Answer identity) {
        Optional<Ssh> ssh = site.target() instanceof Target.Ssh target
                ? Optional.of(new Ssh(
                        target.host(),
                        target.port(),
                        target.user(),
                        target.keyFile().map(Place::absolute),
                        target.sshArguments(),
                        target.connectTimeout().toSeconds()))
                : Optional.empty();
        Optional<Sudo> sudo = site.account() instanceof Account.Sudo account
                ? Optional.of(new Sudo(account.user(), account.flags()))
                : Optional.empty();
        return new Place(id, site.host(), identity, ssh, sudo);
    }

    /** The way back to it. */
    public Journal.Site site(Optional<String> sshPassword, Optional<String> sudoPassword) {
        Target target = ssh.<Target>map(way -> new Target.Ssh(
                        way.address(),
                        way.port(),
                        way.user(),
                        way.keyFile(),
                        sshPassword,
                        way.arguments(),
                        Duration.ofSeconds(way.timeoutSeconds())))
                .orElse(new Target.Local());
        return new Journal.Site(
                host,
                target,
                sudo.<Account>map(as -> new Account.Sudo(as.user(), sudoPassword, as.flags()))
                        .orElse(Account.LOGIN));
    }

    private static String absolute(String file) {
        return file.startsWith("~") ? file : Path.of(file).toAbsolutePath().toString();
    }
}
