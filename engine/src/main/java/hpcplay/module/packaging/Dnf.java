package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of dnf 4, with the options of one task. */
final class Dnf implements RpmTool {
    static final HostPath REPOSITORIES = HostPath.of("/etc/yum.repos.d");

    private static final String UNVERIFIED = "--setopt=sslverify=0";
    private static final long USUAL_PATIENCE = 300;

    static final Parameter<Long> LOCK_TIMEOUT = Parameter.integer(
                    "lock_timeout", "Seconds to wait for another dnf or rpm.")
            .orElse(USUAL_PATIENCE);
    static final Parameter<Boolean> AUTOREMOVE = flag("autoremove", "Remove dependencies that nothing needs.", false);
    private static final Parameter<List<String>> ENABLE = list("enablerepo", "Repositories to use for this task.");
    private static final Parameter<List<String>> DISABLE = list("disablerepo", "Repositories not to use for it.");
    private static final Parameter<List<String>> EXCLUDE = list("exclude", "Packages to leave alone.");
    private static final Parameter<List<String>> ENABLE_PLUGIN = list("enable_plugin", "Plugins to use for this task.");
    private static final Parameter<List<String>> DISABLE_PLUGIN = list("disable_plugin", "Plugins not to use for it.");
    private static final Parameter<String> NO_EXCLUDES =
            Parameter.text("disable_excludes", "Ignore the excludes of all, main or one repository.");
    private static final Parameter<String> RELEASE = Parameter.text("releasever", "The release to install from.");
    private static final Parameter<String> CONFIGURATION = Parameter.text("conf_file", "A file in place of dnf.conf.");
    private static final Parameter<Boolean> UNSIGNED = flag("disable_gpg_check", "Check no signature.", false);
    private static final Parameter<Boolean> DOWNGRADE =
            flag("allow_downgrade", "Allow an older version than is installed.", false);
    private static final Parameter<Boolean> WEAK = flag("install_weak_deps", "Install what is recommended.", true);
    private static final Parameter<Boolean> ERASING = flag("allowerasing", "Remove what is in the way.", false);
    private static final Parameter<Boolean> SKIP_BROKEN = flag("skip_broken", "Leave out what cannot be had.", false);
    private static final Parameter<Boolean> SECURITY = flag("security", "Upgrade only for security.", false);
    private static final Parameter<Boolean> BUGFIX = flag("bugfix", "Upgrade only for bug fixes.", false);
    private static final Parameter<Boolean> CACHE_ONLY = flag("cacheonly", "Fetch no index.", false);
    private static final Parameter<Boolean> VERIFY =
            flag("sslverify", "Check the servers' certificates.", true).aliases("validate_certs");
    private static final Parameter<Boolean> DOWNLOAD_ONLY =
            flag("download_only", "Fetch the packages, and install none.", false);
    private static final Parameter<String> DOWNLOAD_FOLDER =
            Parameter.text("download_dir", "With download_only, where they go in place of dnf's cache.");
    private static final Parameter<Boolean> BEST = Parameter.bool("best", "Take the newest version, or fail.");
    private static final Parameter<Boolean> NO_BEST = Parameter.bool("nobest", "The opposite of best.");

    static final List<Parameter<?>> PARAMETERS = List.of(
            AUTOREMOVE,
            ENABLE,
            DISABLE,
            EXCLUDE,
            ENABLE_PLUGIN,
            DISABLE_PLUGIN,
            NO_EXCLUDES,
            RELEASE,
            CONFIGURATION,
            UNSIGNED,
            DOWNGRADE,
            WEAK,
            ERASING,
            SKIP_BROKEN,
            SECURITY,
            BUGFIX,
            CACHE_ONLY,
            VERIFY,
            DOWNLOAD_ONLY,
            DOWNLOAD_FOLDER,
            BEST,
            NO_BEST);

    // Left alone, dnf waits for a lock for ever. Its status 200 says that another process has one.
    private static final String PATIENT = """
            # patient_dnf SECONDS ARGUMENT...: runs dnf, and waits that long for another.
            patient_dnf() (
              end=$(($(date +%s) + $1))
              shift
              while :; do
                { said=$(LC_ALL=C.UTF-8 dnf --setopt=exit_on_lock=1 "$@" 2>&1 >&3) && status=0 || status=$?; } 3>&1
                if [ "$status" != 200 ] || [ "$(date +%s)" -ge "$end" ]; then break; fi
                sleep 2
              done
              [ -z "$said" ] || printf '%s\\n' "$said" >&2
              exit "$status"
            )""";

    private static final String RUN = """
            # run_dnf SECONDS ARGUMENT...: holds its output back, so that a lost connection cannot kill it half way.
            run_dnf() {
              output=$(patient_dnf "$@") && status=0 || status=$?
              printf '%s\\n' "$output"
              return "$status"
            }""";

    // dnf logs even when it only looks, and Red Hat's plugins rewrite files in /etc.
    private static final String LOOK = """
            logs=$(mktemp -d) || exit
            trap 'rm -rf "$logs"' EXIT
            export LANGUAGE=C
            patient_dnf {} --cacheonly --assumeno --color=never --debuglevel=2 "--setopt=logdir=$logs" \\
              --disableplugin=subscription-manager,product-id,upload-profile {}""";

    private final Arguments arguments;

    Dnf(Arguments arguments) {
        this.arguments = arguments;
    }

    /** Runs dnf so that it changes and fetches nothing. */
    static Shell look(List<String> words) {
        return PrivateUrls.fetchedFor(
                words,
                !words.contains(UNVERIFIED),
                given -> Shell.script(LOOK, USUAL_PATIENCE, given).using(PATIENT));
    }

    @Override
    public HostPath repositories() {
        return REPOSITORIES;
    }

    @Override
    public Shell refresh(boolean all) {
        return command(all ? words("--refresh", "makecache") : words("makecache"));
    }

    /** Other streams show other packages. */
    @Override
    public boolean isMisled(Host host) {
        host.prefetch(List.of(DnfStreams.FORESEEN, DnfStreams.ACTUAL));
        return !host.observe(DnfStreams.FORESEEN).equals(host.observe(DnfStreams.ACTUAL));
    }

    @Override
    public boolean onlyDownloads() {
        return arguments.get(DOWNLOAD_ONLY);
    }

    @Override
    public boolean mayDowngrade(RpmRequest request) {
        return arguments.get(DOWNGRADE);
    }

    @Override
    public List<String> install(List<RpmRequest> requests) {
        return words(List.of("install"), requests.stream().map(Dnf::operand));
    }

    @Override
    public List<String> upgrade(List<RpmRequest> requests) {
        List<String> action = new ArrayList<>(List.of("upgrade"));
        if (arguments.get(SECURITY)) action.add("--security");
        if (arguments.get(BUGFIX)) action.add("--bugfix");
        return words(action, requests.stream().map(Dnf::operand));
    }

    @Override
    public List<String> remove(List<RpmPackage> packages) {
        return words(List.of("remove"), packages.stream().map(RpmPackage::toString));
    }

    @Override
    public Observation<RpmForecast> forecast(List<String> words) {
        return new DnfSimulation(words);
    }

    @Override
    public Shell run(List<String> words) {
        List<String> all = new ArrayList<>();
        if (onlyDownloads()) {
            all.add("--downloadonly");
            arguments.find(DOWNLOAD_FOLDER).ifPresent(folder -> all.add("--destdir=" + folder));
        }
        all.addAll(words);
        return PrivateUrls.fetchedFor(all, arguments.get(VERIFY), this::command);
    }

    private Shell command(List<?> words) {
        return Shell.script("run_dnf {} -y {}", arguments.get(LOCK_TIMEOUT), words)
                .using(PATIENT, RUN);
    }

    List<String> words(String... action) {
        return words(List.of(action), Stream.empty());
    }

    private List<String> words(List<String> action, Stream<String> operands) {
        List<String> words = new ArrayList<>();
        for (Parameter<List<String>> each : List.of(DISABLE, ENABLE, EXCLUDE, DISABLE_PLUGIN, ENABLE_PLUGIN))
            arguments.get(each).forEach(value -> words.add("--" + each.name().replace("_", "") + "=" + value));
        arguments.find(NO_EXCLUDES).ifPresent(scope -> words.add("--disableexcludes=" + scope));
        arguments.find(RELEASE).ifPresent(release -> words.add("--releasever=" + release));
        arguments.find(CONFIGURATION).ifPresent(file -> words.add("--config=" + file));
        // By itself, dnf checks no signature of a file.
        words.add(arguments.get(UNSIGNED) ? "--nogpgcheck" : "--setopt=localpkg_gpgcheck=1");
        words.add("--setopt=install_weak_deps=" + RepositoryParameters.digit(arguments.get(WEAK)));
        words.add("--setopt=clean_requirements_on_remove=" + RepositoryParameters.digit(arguments.get(AUTOREMOVE)));
        arguments
                .find(NO_BEST)
                .map(lenient -> !lenient)
                .or(() -> arguments.find(BEST))
                .ifPresent(best -> words.add(best ? "--best" : "--nobest"));
        if (arguments.get(ERASING)) words.add("--allowerasing");
        if (arguments.get(SKIP_BROKEN)) words.add("--setopt=strict=0");
        if (arguments.get(CACHE_ONLY)) words.add("--cacheonly");
        if (!arguments.get(VERIFY)) words.add(UNVERIFIED);
        words.addAll(action);
        operands.forEach(words::add);
        return words;
    }

    /** "name = 1.2" would not find a package that has an epoch. */
    private static String operand(RpmRequest request) {
        return request.bound()
                .map(bound -> bound.operator().equals("=") && !request.name().contains("(")
                        ? request.name() + "-" + bound.written()
                        : request.name() + " " + bound.operator() + " " + bound.written())
                .orElse(request.name());
    }

    private static Parameter<Boolean> flag(String name, String help, boolean fallback) {
        return Parameter.bool(name, help).orElse(fallback);
    }

    private static Parameter<List<String>> list(String name, String help) {
        return Parameter.list(name, help).orElse(List.of());
    }
}
