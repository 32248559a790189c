package hpcplay.module.packaging;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage packages and their sources. */
public final class PackagingModules {
    private PackagingModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AptModule(),
                new DnfModule("dnf"),
                new DnfModule("yum"),
                new PackageModule(),
                new RpmKeyModule(),
                new YumRepositoryModule(),
                new ZypperModule(),
                new ZypperRepositoryModule());
    }
}
