package hpcplay.module.hpc.determined;

import hpcplay.source.InputException;
import hpcplay.source.Yaml;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Determined's configuration. It holds secrets, so only the keys named here leave this class. */
final class MasterYaml {
    static final String FILE = "/etc/determined/master.yaml";
    static final String STARTING_FILE = FILE + ".hpcplay";
    static final String PROBLEM = "master.yaml";

    private static final List<String> OPEN_KEYS = List.of(
            "resource_manager.type",
            "resource_manager.master_host",
            "resource_manager.user_name",
            "resource_manager.group_name",
            "resource_manager.sudo_authorized",
            "resource_manager.job_storage_root",
            "resource_manager.container_run_type",
            "resource_manager.tres_supported",
            "resource_manager.gres_supported",
            "checkpoint_storage.type",
            "checkpoint_storage.host_path",
            "checkpoint_storage.bucket",
            "logging.type",
            "db.host",
            "db.port",
            "db.name",
            "db.user");
    private static final String ABSENT = "there is no " + FILE;
    private static final String ENROOT_PATH = "ENROOT_RUNTIME_PATH";

    private final Value document;
    private final String problem;
    private final boolean starting;

    private MasterYaml(Value document, String problem, boolean starting) {
        this.document = document;
        this.problem = problem;
        this.starting = starting;
    }

    /** The site's file, or site.yml's starting one while that is missing or as its package left it. */
    static MasterYaml choose(Answers files) {
        MasterYaml own = read(files.get(FILE));
        MasterYaml other = read(files.get(STARTING_FILE));
        boolean unwritten = own.problem.isEmpty() ? own.find("resource_manager").isEmpty() : own.problem.equals(ABSENT);
        return unwritten && other.problem.isEmpty() ? new MasterYaml(other.document, "", true) : own;
    }

    private static MasterYaml read(Answer file) {
        if (!file.ok()) {
            boolean absent = file.exited(1) && file.text().contains("No such file");
            return new MasterYaml(Value.NONE, absent ? ABSENT : "cannot read " + FILE, false);
        }
        try {
            return new MasterYaml(Yaml.parseData(file.text(), FILE), "", false);
        } catch (InputException e) {
            // Its message may quote a password.
            return new MasterYaml(Value.NONE, FILE + " is not valid YAML", false);
        }
    }

    Map<String, String> openKeys() {
        Map<String, String> keys = new LinkedHashMap<>();
        if (!problem.isEmpty()) keys.put(PROBLEM, problem);
        if (starting) keys.put(STARTING_FILE, "in use");
        OPEN_KEYS.forEach(key -> text(key).ifPresent(text -> keys.put(key, text)));
        if (find("task_container_defaults.environment_variables").orElse(Value.NONE) instanceof Value.Seq list) {
            list.items().stream()
                    .map(PythonText::str)
                    .filter(entry -> entry.startsWith(ENROOT_PATH + "=") && isLine(entry))
                    .forEach(entry -> keys.put(ENROOT_PATH, entry.substring(ENROOT_PATH.length() + 1)));
        }
        return keys;
    }

    String databasePassword() {
        return text("db.password").orElse("");
    }

    private Optional<String> text(String key) {
        return find(key)
                .filter(value -> !(value instanceof Value.None || value instanceof Value.Dict))
                .map(PythonText::str)
                .filter(MasterYaml::isLine);
    }

    private static boolean isLine(String text) {
        return text.matches("\\P{Cntrl}+");
    }

    private Optional<Value> find(String key) {
        Optional<Value> found = Optional.of(document);
        for (String name : key.split("\\.", -1)) {
            found = found.flatMap(value -> value instanceof Value.Dict dict ? dict.get(name) : Optional.empty());
        }
        return found;
    }
}
