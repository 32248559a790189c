package hpcplay.module;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.TaskModule;
import hpcplay.module.command.CommandModules;
import hpcplay.module.container.ContainerModules;
import hpcplay.module.control.ControlModules;
import hpcplay.module.database.DatabaseModules;
import hpcplay.module.file.FileModules;
import hpcplay.module.firewall.FirewallModules;
import hpcplay.module.hpc.HpcModules;
import hpcplay.module.mount.MountModules;
import hpcplay.module.packaging.PackagingModules;
import hpcplay.module.settings.SettingsModules;
import hpcplay.module.system.SystemModules;
import hpcplay.module.transfer.TransferModules;
import hpcplay.playbook.ModuleCatalog;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The registry of modules. */
public final class Modules implements ModuleCatalog {
    private static final Pattern COLLECTION = Pattern.compile(
            "^(ansible\\.(builtin|legacy|mysql|posix)|community\\.(general|mysql|postgresql)|containers\\.podman|hpcplay\\.builtin)\\.");

    private final Map<String, TaskModule> byName = new TreeMap<>();

    public Modules() {
        CommandModules.all().forEach(this::add);
        ContainerModules.all().forEach(this::add);
        ControlModules.all().forEach(this::add);
        DatabaseModules.all().forEach(this::add);
        FileModules.all().forEach(this::add);
        FirewallModules.all().forEach(this::add);
        HpcModules.all().forEach(this::add);
        MountModules.all().forEach(this::add);
        PackagingModules.all().forEach(this::add);
        SettingsModules.all().forEach(this::add);
        SystemModules.all().forEach(this::add);
        TransferModules.all().forEach(this::add);
    }

    public TaskModule get(String name) {
        return Optional.ofNullable(byName.get(name)).orElseThrow();
    }

    @Override
    public Optional<ModuleSpec> find(String name) {
        String shortName = COLLECTION.matcher(name).replaceFirst("");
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
