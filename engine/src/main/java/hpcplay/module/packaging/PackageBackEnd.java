package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.module.api.TaskModule;
import java.util.List;

/** A package manager's module, named as the fact {@code pkg_mgr} names it. It takes {@code name} and {@code state}. */
interface PackageBackEnd extends TaskModule {
    /** What it will ask of any host, so that {@code package} can fetch that while it learns which back end to use. */
    default List<Observation<?>> firstQuestions() {
        return List.of();
    }

    @Override
    default boolean isRehearsed() {
        return true;
    }
}
