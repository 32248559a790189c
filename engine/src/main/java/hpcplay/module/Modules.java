package hpcplay.module;

import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.TaskModule;
import hpcplay.module.command.CommandModule;
import hpcplay.module.command.ShellModule;
import hpcplay.module.packaging.AptModule;
import hpcplay.module.packaging.PackageModule;
import hpcplay.module.system.GroupModule;
import hpcplay.module.system.PingModule;
import hpcplay.module.system.RebootModule;
import hpcplay.module.system.ServiceModule;
import hpcplay.module.system.SetupModule;
import hpcplay.module.system.SystemdModule;
import hpcplay.module.system.UserModule;
import hpcplay.module.system.WaitForModule;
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
        add(new CommandModule());
        add(new ShellModule());

        // file

        // packaging
        add(new AptModule());
        add(new PackageModule());

        // system
        add(new GroupModule());
        add(new PingModule());
        add(new RebootModule());
        add(new ServiceModule());
        add(new SetupModule());
        add(new SystemdModule("systemd"));
        add(new SystemdModule("systemd_service"));
        add(new UserModule());
        add(new WaitForModule());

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
