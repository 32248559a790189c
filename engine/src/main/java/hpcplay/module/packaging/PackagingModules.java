package hpcplay.module.packaging;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage packages and their sources. */
public final class PackagingModules {
    private PackagingModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AptKeyModule(),
                new AptModule(),
                new AptRepositoryModule(),
                new Deb822RepositoryModule(),
                new DebconfModule(),
                new DnfModule("dnf"),
                new DnfModule("yum"),
                new PackageFactsModule(),
                new PackageModule(),
                new PipModule(),
                new RpmKeyModule(),
                new YumRepositoryModule(),
                new ZypperModule(),
                new ZypperRepositoryModule());
    }
}
