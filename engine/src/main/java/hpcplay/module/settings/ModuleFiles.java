package hpcplay.module.settings;

import hpcplay.host.Host;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.TreeListing;
import hpcplay.module.file.Lines;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines in modules-load.d and modprobe.d that load one kernel module at boot and give it its parameters. */
record ModuleFiles(HostPath etc, String name, Plan plan, Host host) {
    private static final String LOADED = "modules-load.d";
    private static final String OPTIONS = "modprobe.d";
    private static final String WORD = "(?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+')++";
    private static final String LINE_END = "\\s*(?:[#;].*\\s*)?";

    void enable(String parameters) {
        if (matches(LOADED, loadLine()).isEmpty()) append(LOADED, loadLine(), List.of(name));
        // modprobe.d knows only double quotes.
        List<String> wanted = Pattern.compile(WORD)
                .matcher(parameters)
                .results()
                .map(word -> word.group().contains("\"")
                        ? word.group()
                        : word.group().replace('\'', '"'))
                .toList();
        if (Set.copyOf(matches(OPTIONS, optionLine())).equals(Set.copyOf(wanted))) return;
        for (HostPath file : files(OPTIONS)) {
            if (!file.equals(own(OPTIONS))) commentOut(file, optionLine());
        }
        append(
                OPTIONS,
                optionLine(),
                wanted.stream().map(word -> "options " + name + " " + word).toList());
    }

    void disable() {
        files(LOADED).forEach(file -> commentOut(file, loadLine()));
        files(OPTIONS).forEach(file -> commentOut(file, optionLine()));
    }

    private Pattern loadLine() {
        return Pattern.compile("\\s*(" + Pattern.quote(name) + ")" + LINE_END);
    }

    /** As in Ansible, a line with several parameters is somebody else's. */
    private Pattern optionLine() {
        return Pattern.compile("options\\s+" + Pattern.quote(name) + "\\s+(" + WORD + ")" + LINE_END);
    }

    private List<String> matches(String folder, Pattern pattern) {
        return files(folder).stream()
                .flatMap(file -> plan.text(file).lines())
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .toList();
    }

    /** Puts the lines into the module's own file, in place of their like, whether commented out or not. */
    private void append(String folder, Pattern like, List<String> added) {
        Lines lines = new Lines(plan.text(own(folder)));
        lines.removeAll(line -> like.matcher(line.replaceFirst("^#", "")).matches());
        added.forEach(line -> lines.insert(lines.size(), line + "\n"));
        plan.write(own(folder), lines.text());
    }

    private void commentOut(HostPath file, Pattern pattern) {
        Lines lines = new Lines(plan.text(file));
        for (int index = 0; index < lines.size(); index++) {
            if (pattern.matcher(lines.get(index)).matches()) lines.set(index, "#" + lines.get(index));
        }
        plan.write(file, lines.text());
    }

    private HostPath own(String folder) {
        return etc.resolve(folder).resolve(name + ".conf");
    }

    private List<HostPath> files(String folder) {
        List<HostPath> named = host.observe(new TreeListing(etc.resolve(folder), 1)).keySet().stream()
                .filter(path -> path.name().endsWith(".conf"))
                .toList();
        host.prefetch(named.stream().map(PathQuery::content).toList());
        return named.stream()
                .filter(path -> plan.file(path).is(FileStatus.Kind.FILE))
                .toList();
    }
}
