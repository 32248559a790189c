package hpcplay.module.packaging;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What apt-get would do with these arguments. */
record AptSimulation(List<String> arguments) implements Observation<AptSimulation.Forecast> {
    /** Without these, apt writes its cache and a log even when it only looks. */
    static final List<String> WRITE_NOTHING =
            List.of("-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache=", "-o", "Dir::Log::Planner=");

    private static final Pattern INSTALL =
            Pattern.compile("(?m)^(?:Inst|Conf) ([^ :]+)\\S* (?:\\[\\S+] )?\\((\\S+) .*?\\[([\\w-]+)]\\)");
    private static final Pattern REMOVE = Pattern.compile("(?m)^(?:Remv|Purg) ([^ :\\n]+)(?::(\\S+))?");

    /**
     * @param refusal why apt cannot do it
     * @param output all that it printed
     */
    record Forecast(
            List<DebianPackage> installed, List<DebianPackage> removed, Optional<String> refusal, String output) {}

    @Override
    public Shell script() {
        return Shell.script("LC_ALL=C exec apt-get --simulate {} {}", WRITE_NOTHING, arguments);
    }

    @Override
    public Forecast parse(Reply reply) {
        if (!reply.succeeded()) {
            String unmet = reply.stdout()
                    .lines()
                    .dropWhile(line -> !line.contains("unmet dependencies"))
                    .collect(joining("\n"));
            return new Forecast(List.of(), List.of(), Optional.of((reply.complaint() + "\n" + unmet).strip()), "");
        }
        List<DebianPackage> installed = INSTALL.matcher(reply.stdout())
                .results()
                .map(line -> DebianPackage.installed(line.group(1), line.group(3), Optional.of(line.group(2))))
                .distinct()
                .toList();
        List<DebianPackage> removed = REMOVE.matcher(reply.stdout())
                .results()
                .map(line -> DebianPackage.installed(
                        line.group(1), Objects.requireNonNullElse(line.group(2), ""), Optional.empty()))
                .toList();
        return new Forecast(installed, removed, Optional.empty(), reply.stdout());
    }
}
