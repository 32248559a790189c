package hpcplay.module.hpc.firewall;

import hpcplay.host.file.HostPath;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A firewall that takes the cluster's rules as files, beside the site's own. */
interface BackEnd {
    List<BackEnd> ALL = List.of(new Firewalld(), new Ufw());

    static Parameter<BackEnd> parameter(String name, String help) {
        return Parameter.choice(name, ALL.stream().collect(Collectors.toMap(BackEnd::name, one -> one)), help);
    }

    String name();

    /** Prints a line for each of the words in {@link FirewallState} that holds. */
    Shell probe();

    List<HostPath> files();

    /** What one of the files must hold, given what it holds now. Empty text stands for no file. */
    String content(HostPath file, String old, RuleSet rules);

    /** Turns it on, now and at boot. */
    Shell start();

    Shell stop();

    Shell reload();

    /** Loads restored files, in such a way that the caller gets in as before. */
    Shell reloadFor(Optional<Caller> caller);
}
