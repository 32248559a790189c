package hpcplay.module.settings;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that keep one setting of a host each. */
public final class SettingsModules {
    private SettingsModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AlternativesModule(),
                new CronModule(),
                new HostnameModule(),
                new KnownHostsModule(),
                new LocaleGenModule(),
                new ModprobeModule(),
                new PamLimitsModule(),
                new SelinuxModule(),
                new TimezoneModule());
    }
}
