package hpcplay.module;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.TaskModule;
import hpcplay.playbook.ModuleCatalog;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The registry of modules. */
public final class Modules implements ModuleCatalog {
    private final Map<String, TaskModule> byName = new TreeMap<>();

    public Modules() {
        // control

        // command

        // file

        // packaging

        // system

        // hpc
    }

    public TaskModule get(String name) {
        return Optional.ofNullable(byName.get(name)).orElseThrow();
    }

    @Override
    public Optional<ModuleSpec> find(String name) {
        String shortName = name.replaceFirst("^(ansible\\.(builtin|legacy)|hpcplay\\.builtin)\\.", "");
        return Optional.ofNullable(byName.get(shortName)).map(TaskModule::spec);
    }

    @Override
    public Collection<String> names() {
        return byName.keySet();
    }

    void add(TaskModule module) {
        byName.put(module.spec().name(), module);
    }
}
