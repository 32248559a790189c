package hpcplay.module.packaging;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of apt-get, with the options of one task. */
final class AptGet {
    static final Parameter<Boolean> PURGE = Parameter.bool("purge", "Delete the configuration of what is removed.")
            .orElse(false);
    static final Parameter<Boolean> AUTOREMOVE = Parameter.bool("autoremove", "Remove dependencies that nothing needs.")
            .orElse(false);

    private static final Parameter<Boolean> RECOMMENDS = Parameter.bool(
                    "install_recommends", "Whether to install recommended packages.")
            .aliases("install-recommends");
    private static final Parameter<String> RELEASE =
            Parameter.text("default_release", "The release to prefer.").aliases("default-release");
    private static final Parameter<List<String>> DPKG_OPTIONS = Parameter.list(
                    "dpkg_options", "Long options for dpkg, without their dashes.")
            .orElse(List.of("force-confdef", "force-confold"));
    private static final Parameter<Boolean> DOWNGRADE = Parameter.bool(
                    "allow_downgrade", "Allow an older version than is installed.")
            .aliases("allow-downgrade", "allow_downgrades", "allow-downgrades")
            .orElse(false);
    static final Parameter<Long> LOCK_TIMEOUT = Parameter.integer(
                    "lock_timeout", "Seconds to wait for another apt or dpkg.")
            .orElse(60L);
    private static final Parameter<Long> POLICY =
            Parameter.integer("policy_rc_d", "What policy-rc.d answers meanwhile; 101 keeps daemons from starting.");

    static final Parameter<Boolean> ONLY_UPGRADE =
            flag("only_upgrade", "Pass over named packages that are not installed.");
    private static final Parameter<Boolean> FORCE =
            flag("force", "Allow downgrades, unsigned and held packages, and the removal of essential ones.");
    private static final Parameter<Boolean> UNSIGNED = flag(
                    "allow_unauthenticated", "Allow packages that cannot be verified.")
            .aliases("allow-unauthenticated");
    private static final Parameter<Boolean> HELD =
            flag("allow_change_held_packages", "Allow changes to held packages.");
    private static final Parameter<Boolean> NO_REMOVAL =
            flag("fail_on_autoremove", "Fail if an install or upgrade would remove a package.");

    static final List<Parameter<?>> PARAMETERS = List.of(
            PURGE,
            AUTOREMOVE,
            RECOMMENDS,
            RELEASE,
            DPKG_OPTIONS,
            DOWNGRADE,
            LOCK_TIMEOUT,
            POLICY,
            ONLY_UPGRADE,
            FORCE,
            UNSIGNED,
            HELD,
            NO_REMOVAL);

    // Not plain C, in which PostgreSQL's package would make its databases SQL_ASCII.
    private static final String TRANSACTION = """
            export DEBIAN_FRONTEND=noninteractive DEBIAN_PRIORITY=critical LC_ALL=C.UTF-8
            ! {} || to_the_end dpkg {} --configure -a
            to_the_end apt-get -q -o Dpkg::Use-Pty=0 -o {} {} {}""";

    // Not a pipe, which a daemon could keep open, and not a disk, which may be the one that is full.
    private static final String TO_THE_END = """
            # to_the_end COMMAND...: holds its output back, so that a lost connection cannot kill it half way.
            # shellcheck disable=SC2094
            to_the_end() {
              output=$(mktemp -p /dev/shm) && errors=$(mktemp -p /dev/shm) || return
              {
                rm -f "$output" "$errors"
                "$@" >&8 2>&9 8>&- 9>&- && status=0 || status=$?
                cat /proc/self/fd/8
                cat /proc/self/fd/9 >&2
              } 8>"$output" 9>"$errors"
              return "$status"
            }""";

    private final Arguments arguments;

    AptGet(Arguments arguments) {
        this.arguments = arguments;
    }

    /** The words for an action such as {@code install}, which are the same whether it is simulated or run. */
    List<String> words(List<String> action, List<String> operands) {
        // Pattern-Only keeps a name that is not found, such as "g++.", from being tried as a regular expression.
        List<String> words = new ArrayList<>(List.of("-y", "-o", "APT::Cmd::Pattern-Only=true"));
        if (arguments.get(PURGE)) words.add("--purge");
        if (arguments.get(AUTOREMOVE)) words.add("--auto-remove");
        if (arguments.get(DOWNGRADE)) words.add("--allow-downgrades");
        if (arguments.get(FORCE)) words.add("--force-yes");
        if (arguments.get(UNSIGNED)) words.add("--allow-unauthenticated");
        if (arguments.get(HELD)) words.add("--allow-change-held-packages");
        if (arguments.get(NO_REMOVAL) && !action.get(0).endsWith("remove")) words.add("--no-remove");
        arguments
                .find(RECOMMENDS)
                .ifPresent(wanted -> words.add(wanted ? "--install-recommends" : "--no-install-recommends"));
        arguments
                .find(RELEASE)
                .filter(release -> !release.isEmpty())
                .ifPresent(release -> words.addAll(List.of("-t", release)));
        words.addAll(action);
        words.addAll(operands);
        return words;
    }

    /** Each word is text, or {@link Shell} code. */
    Shell run(List<?> words) {
        return underPolicy(transaction(words));
    }

    /** Finishes the work of an apt that was killed, under the policy that it has left behind, if any. */
    Shell recovery(boolean policyIsLeft) {
        Shell finish = transaction(List.of("-y", "--no-remove", "--fix-broken", "install"));
        return policyIsLeft ? StartPolicy.endingWith(finish) : underPolicy(finish);
    }

    private Shell transaction(List<?> words) {
        List<String> forDpkg = arguments.get(DPKG_OPTIONS).stream()
                .map(option -> "--" + option)
                .toList();
        List<String> throughApt = forDpkg.stream()
                .flatMap(option -> Stream.of("-o", "Dpkg::Options::=" + option))
                .toList();
        String patience = "DPkg::Lock::Timeout=" + arguments.get(LOCK_TIMEOUT);
        return Shell.script(TRANSACTION, new DpkgJournal().script(), forDpkg, patience, throughApt, words)
                .using(TO_THE_END);
    }

    private Shell underPolicy(Shell script) {
        return arguments
                .find(POLICY)
                .map(status -> StartPolicy.around(script, status))
                .orElse(script);
    }

    static Parameter<Boolean> flag(String name, String help) {
        return Parameter.bool(name, help).orElse(false);
    }
}
