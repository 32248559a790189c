package hpcplay.template.eval;

import hpcplay.source.Node;
import hpcplay.template.Templar;
import hpcplay.template.Variables;
import hpcplay.template.runtime.Chance;
import hpcplay.template.runtime.Moment;
import hpcplay.template.runtime.TimeFormat;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Value.Undefined;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The variables of a template file: the caller's extras, the task's, and those that describe the file. */
final class FileVariables implements Variables {
    private static final List<String> DESCRIPTIONS = List.of(
            "ansible_managed",
            "template_path",
            "template_fullpath",
            "template_host",
            "template_uid",
            "template_mtime",
            "template_run_date");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|}}|\\{(?:file|host|uid)}");

    private final Variables task;
    private final Path file;
    private final Map<String, Value> extras;
    private @Nullable Value managed;

    FileVariables(Variables task, Path file, Map<String, Value> extras) {
        this.task = task instanceof FileVariables outer ? outer.task : task;
        this.file = file;
        this.extras = new HashMap<>(task instanceof FileVariables outer ? outer.extras : Map.of());
        this.extras.putAll(extras);
    }

    @Override
    public Optional<Value> find(String name) {
        return Optional.ofNullable(extras.get(name)).or(() -> task.find(name)).or(() -> description(name));
    }

    @Override
    public Set<String> names() {
        Set<String> names = new LinkedHashSet<>(task.names());
        names.addAll(new TreeSet<>(extras.keySet()));
        names.addAll(DESCRIPTIONS);
        return names;
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return task.hostsMatching(pattern);
    }

    @Override
    public <T> T reachOut(Supplier<T> lookup) {
        return task.reachOut(lookup);
    }

    /** The setting has time codes, which stand for the file's time, and three placeholders. */
    private Value managed() throws IOException {
        if (!(task.find(Templar.MANAGED_FORMAT).orElse(Value.NONE) instanceof ManagedFormat format)) {
            return Value.of("Ansible managed");
        }
        if (managed == null) {
            String text = PLACEHOLDER.matcher(format.value()).replaceAll(match -> switch (match.group()) {
                case "{file}" -> "{{ template_path }}";
                case "{host}" -> "{{ template_host }}";
                case "{uid}" -> "{{ template_uid }}";
                default -> match.group().substring(1);
            });
            ZonedDateTime modified = Files.getLastModifiedTime(file).toInstant().atZone(ZoneId.systemDefault());
            managed = Node.Scalar.written(TimeFormat.format(text, modified), Origin.of("ansible_managed"))
                    .value();
        }
        return managed;
    }

    private Optional<Value> description(String name) {
        try {
            return Optional.ofNullable(
                    switch (name) {
                        case "ansible_managed" -> managed();
                        case "template_path" -> Value.of(file.toString());
                        case "template_fullpath" ->
                            Value.of(file.toAbsolutePath().toString());
                        case "template_host" ->
                            Value.of(Files.readString(Path.of("/proc/sys/kernel/hostname"))
                                    .strip());
                        case "template_uid" -> Value.of(Files.getOwner(file).getName());
                        case "template_mtime" ->
                            Moment.at(Files.getLastModifiedTime(file).toInstant(), ZoneId.systemDefault());
                        case "template_run_date" -> Moment.at(Chance.now(), ZoneId.systemDefault());
                        default -> null;
                    });
        } catch (IOException | UnsupportedOperationException e) {
            return Optional.of(new Undefined("'" + name + "' is not known for this file"));
        }
    }
}
