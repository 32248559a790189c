package hpcplay.module.hpc.determined;

import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How Determined is set up here, or would be: by master.yaml, else by the site's variables, else by its defaults.
 *
 * @param known the open keys of master.yaml, and what the admin node's probe added for the later probes
 */
record Setup(Settings settings, Map<String, String> known) {
    static final String SCRATCH = "/scratch";
    static final List<Integer> PORTS = List.of(8080, 8443);
    static final String NAME = "determined";

    /** The result is the one of the admin node's probe, which may have failed. */
    static Setup read(Settings settings, Value result) {
        Map<String, String> known = new LinkedHashMap<>();
        if (result instanceof Value.Dict fields && fields.get("setup").orElse(Value.NONE) instanceof Value.Dict setup) {
            setup.fields().forEach((key, value) -> known.put(key, PythonText.str(value)));
        }
        return new Setup(settings, known);
    }

    Optional<String> find(String key) {
        return Optional.ofNullable(known.get(key));
    }

    Optional<String> manager(String key) {
        return find("resource_manager." + key);
    }

    boolean switchedOff(String key) {
        return manager(key).filter("false"::equalsIgnoreCase).isPresent();
    }

    /** The launcher's account. Determined asks for one of its own even while master.yaml says root. */
    String user() {
        return account("user_name");
    }

    String group() {
        return account("group_name");
    }

    private String account(String key) {
        return manager(key).filter(name -> !name.equals("root")).orElse(NAME);
    }

    boolean failsSiteYml(Requirement.Cause cause) {
        return switch (cause) {
            case SETUP -> true;
            case CONFIGURATION -> usesStartingFile();
            case VERSION -> !settings.allowUnsupported();
            case SITE -> false;
        };
    }

    boolean usesStartingFile() {
        return known.containsKey(MasterYaml.STARTING_FILE);
    }

    /** Names this run's files, listeners and jobs. */
    String token() {
        return find("token").orElseThrow();
    }

    /** "slurm" or "pbs", if the admin node has either. */
    Optional<String> scheduler() {
        return find("scheduler");
    }

    boolean uses(String scheduler) {
        return scheduler().equals(Optional.of(scheduler));
    }

    /** The runtime that master.yaml names, if it names one of Determined's. */
    Optional<String> runtime() {
        return manager("container_run_type").filter(name -> name.matches("apptainer|singularity|podman|enroot"));
    }

    String masterHost() {
        return manager("master_host").or(() -> find("hostname")).orElse(settings.address());
    }

    Optional<String> bucket() {
        Optional<String> type = find("checkpoint_storage.type");
        if (type.isEmpty()) return Optional.of(settings.bucket()).filter(name -> !name.isEmpty());
        return type.filter(kind -> !kind.equals("shared_fs"))
                .map(kind -> find("checkpoint_storage.bucket").orElse(kind));
    }

    Optional<String> checkpointFolder() {
        if (bucket().isPresent()) return Optional.empty();
        return find("checkpoint_storage.host_path")
                .or(() -> Optional.of(settings.checkpointFolder()))
                .filter(Settings::isFolder);
    }

    /** The launcher makes its default, .launcher, in the user's home. */
    Optional<String> jobFolder() {
        return manager("job_storage_root").or(() -> find("home")).filter(Settings::isFolder);
    }

    List<String> sharedFolders() {
        List<String> folders = new ArrayList<>(List.of(SCRATCH));
        checkpointFolder().ifPresent(folders::add);
        jobFolder().ifPresent(folders::add);
        return folders.stream().distinct().toList();
    }

    boolean logsGoToElasticsearch() {
        return settings.elasticsearch() || find("logging.type").equals(Optional.of("elastic"));
    }

    /** A folder there is that of a socket. */
    String databaseHost() {
        return find("db.host").filter(host -> !host.startsWith("/")).orElse("localhost");
    }

    String databasePort() {
        return find("db.port").orElse("5432");
    }

    String databaseName() {
        return find("db.name").orElse(NAME);
    }

    String databaseUser() {
        return find("db.user").orElse(NAME);
    }
}
