package hpcplay.module.container;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that manage containers' images. */
public final class ContainerModules {
    private ContainerModules() {}

    public static List<TaskModule> all() {
        return List.of(new PodmanImageModule());
    }
}
