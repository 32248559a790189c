package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Shell;
import java.util.List;

/** The command lines of dnf or zypper, with the options of one task. Words are the same whether simulated or run. */
interface RpmTool {
    /** The folder that holds its repositories' definitions. */
    HostPath repositories();

    /** Fetches every index, or only those that the tool itself finds out of date. */
    Shell refresh(boolean all);

    /** Whether a dry run has predicted something that makes the tool's forecasts wrong, and not just old. */
    default boolean isMisled(Host host) {
        return false;
    }

    /** Whether a transaction stops once it has fetched its packages. */
    default boolean onlyDownloads() {
        return false;
    }

    boolean mayDowngrade(RpmRequest request);

    List<String> install(List<RpmRequest> requests);

    /** With no request, it upgrades everything. */
    List<String> upgrade(List<RpmRequest> requests);

    List<String> remove(List<RpmPackage> packages);

    Observation<RpmForecast> forecast(List<String> words);

    Shell run(List<String> words);
}
