package hpcplay.module.hpc.storage;

import java.util.ArrayList;
import java.util.List;

/**
 * What must be said of one host. Each sentence follows the words "On HOST,".
 *
 * @param problems these stop the run
 * @param obstacles these stop a real run, but let a dry run show what it would do on a real machine
 */
record Findings(List<String> problems, List<String> obstacles, List<String> warnings) {
    Findings() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    void refuse(String problem) {
        problems.add(problem);
    }

    void hinder(String obstacle) {
        if (!obstacles.contains(obstacle)) obstacles.add(obstacle);
    }

    void warn(String warning) {
        warnings.add(warning);
    }
}
