package hpcplay.module.hpc.gres;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import java.util.List;

/**
 * What one survey saw that bears on a node's resources. The head keeps no record of it.
 *
 * @param problem why some of its GPUs cannot be detected, with the way out; empty if all can
 * @param absentFiles the device files of its resources that do not exist
 * @param driverDue whether a driver that is yet to be installed may bring them
 * @param busy whether it runs jobs
 */
public record Findings(String problem, List<String> absentFiles, boolean driverDue, boolean busy) {
    public static final Findings NONE = new Findings("", List.of(), false, false);

    public static Findings from(Value value) {
        Fields fields = new Fields("a survey's findings", value);
        return new Findings(
                fields.text("problem"), fields.texts("absent_files"), fields.flag("driver_due"), fields.flag("busy"));
    }

    public Value value() {
        return Fields.of("problem", problem, "absent_files", absentFiles, "driver_due", driverDue, "busy", busy);
    }
}
