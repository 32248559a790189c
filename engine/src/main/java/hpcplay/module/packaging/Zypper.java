package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The command lines of zypper, with the options of one task. */
final class Zypper implements RpmTool {
    static final HostPath REPOSITORIES = HostPath.of("/etc/zypp/repos.d");

    enum Type {
        PACKAGE,
        PATTERN,
        PATCH,
        PRODUCT
    }

    static final Parameter<Type> TYPE =
            Parameter.choice("type", Type.class, "What the names stand for.").orElse(Type.PACKAGE);
    private static final Parameter<Boolean> FORCE =
            flag("force", "Allow an older version, or another vendor or architecture.", false);
    private static final Parameter<Boolean> SKIP_POST_ERRORS =
            flag("skip_post_errors", "Only warn if a package's script fails after it is installed.", false);
    private static final Parameter<Boolean> UNSIGNED = flag("disable_gpg_check", "Check no signature.", false);
    private static final Parameter<Boolean> IMPORT_KEYS =
            flag("auto_import_keys", "Trust new keys of repositories.", false);
    private static final Parameter<Boolean> NO_RECOMMENDS =
            flag("disable_recommends", "Leave out what is recommended.", true);
    private static final Parameter<Boolean> RESOLVE = flag("force_resolution", "Remove what is in the way.", false);
    private static final Parameter<Boolean> OLD =
            flag("oldpackage", "Allow an older version than is installed.", false);
    private static final Parameter<Boolean> VENDOR = flag("allow_vendor_change", "Allow another vendor.", false);
    private static final Parameter<Boolean> REPLACE_FILES =
            flag("replacefiles", "Overwrite other packages' files.", false);
    private static final Parameter<Boolean> CLEAN =
            flag("clean_deps", "Also remove dependencies that nothing needs.", false);
    private static final Parameter<List<String>> EXTRA = words("extra_args", "More options for the command.");
    private static final Parameter<List<String>> EXTRA_GLOBAL = words("extra_args_precommand", "More global options.");

    static final List<Parameter<?>> PARAMETERS = List.of(
            TYPE,
            FORCE,
            SKIP_POST_ERRORS,
            UNSIGNED,
            IMPORT_KEYS,
            NO_RECOMMENDS,
            RESOLVE,
            OLD,
            VENDOR,
            REPLACE_FILES,
            CLEAN,
            EXTRA,
            EXTRA_GLOBAL);

    /** Starts the last line of standard error, which tells a status that is not a failure. */
    static final String STATUS = "zypper's exit status: ";

    private static final String RUN = """
            # run_zypper 'STATUS...' ARGUMENT...: succeeds also with these statuses. 103 asks for a second run.
            run_zypper() (
              fine=$1
              shift
              export LC_ALL=C.UTF-8 ZYPP_LOCK_TIMEOUT="${ZYPP_LOCK_TIMEOUT:-60}"
              said=$(zypper --non-interactive "$@" 2>&1) && status=0 || status=$?
              if [ "$status" = 103 ]; then said=$said$(echo && zypper --non-interactive "$@" 2>&1) && status=0 || status=$?; fi
              case " 0 $fine " in
                *" $status "*) printf '%s\\n' "$said" ;;
                *) printf '%s\\n' "$said" >&2; fine='' ;;
              esac
              echo "zypper's exit status: $status" >&2
              [ -n "$fine" ]
            )""";

    /** Updates wait, security updates wait, reboot, restart zypper, and a repository was skipped. */
    private static final String INFORMATION = "100 101 102 103 106";

    private final Arguments arguments;

    Zypper(Arguments arguments) {
        this.arguments = arguments;
    }

    /** Runs zypper without a task's options. */
    static Shell plain(List<String> words) {
        return accepting(INFORMATION, words);
    }

    @Override
    public HostPath repositories() {
        return REPOSITORIES;
    }

    /** Any search refreshes the repositories that are due. It exits with 104 as it finds nothing, or 6 with none. */
    @Override
    public Shell refresh(boolean all) {
        List<String> words = globalOptions();
        words.addAll(all ? List.of("refresh") : List.of("search", "--match-exact", "no-such-package"));
        return accepting(all ? INFORMATION : INFORMATION + " 6 104", words);
    }

    @Override
    public boolean mayDowngrade(RpmRequest request) {
        return arguments.get(OLD) || arguments.get(FORCE) || request.namesVersion();
    }

    @Override
    public List<String> install(List<RpmRequest> requests) {
        List<String> options = bringing();
        if (arguments.get(FORCE)) options.add("--force");
        if (requests.stream().anyMatch(this::mayDowngrade)) options.add("--oldpackage");
        return command("install", options, requests.stream().map(RpmRequest::toString));
    }

    @Override
    public List<String> upgrade(List<RpmRequest> requests) {
        boolean patches = requests.isEmpty() && arguments.get(TYPE) == Type.PATCH;
        return command(
                patches ? "patch" : "update", bringing(), requests.stream().map(RpmRequest::toString));
    }

    List<String> distributionUpgrade() {
        return command("dist-upgrade", bringing(), Stream.empty());
    }

    @Override
    public List<String> remove(List<RpmPackage> packages) {
        return removal(packages.stream()
                .map(known -> known.name()
                        + known.version()
                                .map(version -> "." + known.architecture() + "=" + version)
                                .orElse("")));
    }

    List<String> removal(Stream<String> names) {
        List<String> words = command("remove", arguments.get(CLEAN) ? List.of("--clean-deps") : List.of(), names);
        if (arguments.get(TYPE) == Type.PACKAGE) words.add(0, ZypperSimulation.NO_REPOSITORIES);
        return words;
    }

    @Override
    public Observation<RpmForecast> forecast(List<String> words) {
        return new ZypperSimulation(words);
    }

    @Override
    public Shell run(List<String> words) {
        String fine = INFORMATION + (arguments.get(SKIP_POST_ERRORS) ? " 107" : "");
        return PrivateUrls.fetchedFor(words, true, given -> accepting(fine, given));
    }

    private static Shell accepting(String statuses, List<?> words) {
        return Shell.of("run_zypper", statuses).args(words).using(RUN);
    }

    private List<String> bringing() {
        List<String> options = new ArrayList<>(List.of("--auto-agree-with-licenses"));
        if (arguments.get(NO_RECOMMENDS)) options.add("--no-recommends");
        if (arguments.get(RESOLVE)) options.add("--force-resolution");
        if (arguments.get(VENDOR)) options.add("--allow-vendor-change");
        if (arguments.get(REPLACE_FILES)) options.add("--replacefiles");
        return options;
    }

    private List<String> globalOptions() {
        List<String> words = new ArrayList<>(arguments.get(EXTRA_GLOBAL));
        if (arguments.get(UNSIGNED)) words.add("--no-gpg-checks");
        if (arguments.get(IMPORT_KEYS)) words.add(ZypperSimulation.IMPORT_KEYS);
        return words;
    }

    private List<String> command(String name, List<String> options, Stream<String> operands) {
        List<String> words = globalOptions();
        words.add(name);
        if (arguments.get(TYPE) != Type.PACKAGE && !name.matches("patch|dist-upgrade"))
            words.add("--type=" + arguments.get(TYPE).name().toLowerCase(Locale.ROOT));
        words.addAll(options);
        words.addAll(arguments.get(EXTRA));
        words.add("--");
        operands.forEach(words::add);
        return words;
    }

    private static Parameter<Boolean> flag(String name, String help, boolean fallback) {
        return Parameter.bool(name, help).orElse(fallback);
    }

    private static Parameter<List<String>> words(String name, String help) {
        return Parameter.<List<String>>of(
                        name, help, "options as on a command line", value -> ShellWords.split(PythonText.str(value)))
                .orElse(List.of());
    }
}
