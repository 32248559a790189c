package hpcplay.module.mount;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage disks and mounts. */
public final class MountModules {
    private MountModules() {}

    public static List<TaskModule> all() {
        return List.of(new FilesystemModule(), new MountModule(), new PartedModule());
    }
}
