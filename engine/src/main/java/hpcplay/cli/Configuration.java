package hpcplay.cli;

import static java.util.stream.Collectors.joining;

import hpcplay.history.Invocation;
import hpcplay.source.InputException;
import hpcplay.source.SourceFiles;
import hpcplay.source.Warnings;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * The settings in force: those of the environment over those of one {@code ansible.cfg}.
 *
 * @param values checked, and with absolute paths
 */
record Configuration(Optional<Path> file, Map<Setting, String> values) {
    static final Configuration NONE = new Configuration(Optional.empty(), Map.of());

    private static final String FILE_NAME = "ansible.cfg";

    static Configuration find(Surroundings surroundings) {
        return find(surroundings, Path.of(""), surroundings::warn);
    }

    static Configuration find(Surroundings surroundings, Path workingFolder, Warnings warnings) {
        Path here = workingFolder.toAbsolutePath();
        Optional<String> recorded = surroundings.variable(Invocation.RECORDED_CONFIG);
        Optional<Path> file = recorded.isPresent()
                ? recorded.filter(name -> name.startsWith("/")).map(Path::of)
                : locate(surroundings, here, warnings);
        Map<String, ConfigFile.Entry> entries =
                file.filter(path -> recorded.isEmpty()).map(ConfigFile::read).orElse(Map.of());
        OtherSettings.check(entries, surroundings, warnings);
        Reader environment = new Reader(here, here, surroundings);
        Reader written = new Reader(file.map(SourceFiles::folderOf).orElse(here), here, surroundings);
        Map<Setting, String> values = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            setting.variables().stream()
                    .flatMap(name -> surroundings.variable(name).stream()
                            .map(text -> environment.checked(setting, text, Origin.of(name))))
                    .findFirst()
                    .or(() -> setting.keys().stream()
                            .flatMap(key -> Stream.ofNullable(entries.get(key)))
                            .filter(entry -> !unquoted(entry.text()).isEmpty())
                            .findFirst()
                            .map(entry -> written.checked(setting, unquoted(entry.text()), entry.origin())))
                    .ifPresent(text -> values.put(setting, text));
        }
        return new Configuration(file, values);
    }

    Optional<String> text(Setting setting) {
        return Optional.ofNullable(values.get(setting));
    }

    boolean flag(Setting setting) {
        return text(setting).map(Boolean::parseBoolean).orElse(false);
    }

    Optional<Integer> number(Setting setting) {
        return text(setting).map(Integer::parseInt);
    }

    Optional<Path> path(Setting setting) {
        return text(setting).map(Path::of);
    }

    List<String> list(Setting setting) {
        return items(setting, values.getOrDefault(setting, "")).toList();
    }

    List<Path> paths(Setting setting) {
        return list(setting).stream().map(Path::of).toList();
    }

    /** The environment that gives these settings again. A record has the inventory and the roles' folders apart. */
    Map<String, String> forRecord() {
        Map<String, String> variables = new LinkedHashMap<>();
        values.forEach((setting, text) -> {
            if (!List.of(Setting.INVENTORY, Setting.ROLES_PATH, Setting.EDITOR).contains(setting))
                variables.put(setting.variables().get(0), text);
        });
        variables.put(Invocation.RECORDED_CONFIG, file.map(Path::toString).orElse("none"));
        return variables;
    }

    static String unquoted(String text) {
        return text.matches("(?s)\"[^\"]*\"|'[^']*'") ? text.substring(1, text.length() - 1) : text;
    }

    private static Stream<String> items(Setting setting, String text) {
        return Stream.of(text.split(setting.kind() == Setting.Kind.SEARCH_PATH ? ":" : ","))
                .map(item -> unquoted(item.strip()))
                .filter(item -> !item.isEmpty());
    }

    private static Optional<Path> locate(Surroundings surroundings, Path here, Warnings warnings) {
        Optional<Path> named = surroundings
                .variable("ANSIBLE_CONFIG")
                .map(name -> surroundings.path(name, here))
                .map(path -> Files.isDirectory(path) ? path.resolve(FILE_NAME) : path);
        if (named.filter(Files::isReadable).isPresent()) return named;
        named.ifPresent(
                path -> warnings.warn(Origin.of("ANSIBLE_CONFIG"), "cannot read " + path + ", so it is passed over"));
        Path local = here.resolve(FILE_NAME);
        if (Files.isReadable(local)) {
            if (!isWorldWritable(here)) return Optional.of(local);
            // Its settings can name programs to run, and anyone could have put it here.
            warnings.warn(
                    SourceFiles.origin(local),
                    "this is not read, because anyone can write to its folder; 'chmod o-w' the folder, or name the file in ANSIBLE_CONFIG");
        }
        return Stream.of(surroundings.path("~/.ansible.cfg", here), Path.of("/etc/ansible", FILE_NAME))
                .filter(Files::isReadable)
                .findFirst();
    }

    private static boolean isWorldWritable(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE);
        } catch (IOException e) {
            return true;
        }
    }

    /** Checks values from one place. Relative paths start at its base. */
    private record Reader(Path base, Path workingFolder, Surroundings surroundings) {
        String checked(Setting setting, String text, Origin origin) {
            if (text.indexOf('\0') >= 0) throw new InputException(origin, "remove the control character U+0000");
            return switch (setting.kind()) {
                case TEXT -> text;
                case FLAG ->
                    Values.asBoolean(Value.of(text))
                            .orElseThrow(() -> refusal("true or false", text, origin))
                            .toString();
                case NUMBER -> matching("\\d{1,9}", "a whole number", text, origin);
                case POSITIVE -> matching("[1-9]\\d{0,8}", "a whole number above 0", text, origin);
                case GATHERING -> matching("implicit|explicit|smart", "implicit, explicit or smart", text, origin);
                case PATTERNS ->
                    items(setting, text).map(item -> pattern(item, origin)).collect(joining(","));
                case PATH -> path(text);
                case PATH_LIST -> items(setting, text).map(this::path).collect(joining(","));
                case SEARCH_PATH -> items(setting, text).map(this::path).collect(joining(":"));
                // As in Ansible, these files are not relative to the configuration file.
                case VAULT_IDS ->
                    items(setting, text)
                            .map(item -> VaultId.parse(item, surroundings).written())
                            .collect(joining(","));
            };
        }

        private String path(String text) {
            return surroundings
                    .path(text.replace("{{CWD}}", workingFolder.toString()), base)
                    .toString();
        }

        private static String pattern(String text, Origin origin) {
            try {
                return Pattern.compile(text).pattern();
            } catch (PatternSyntaxException e) {
                throw refusal("a regular expression", text, origin);
            }
        }

        private static String matching(String pattern, String expected, String text, Origin origin) {
            if (!text.strip().matches(pattern)) throw refusal(expected, text, origin);
            return text.strip();
        }

        private static InputException refusal(String expected, String text, Origin origin) {
            String hint = "";
            if (text.contains("#")) hint = "; a comment after a value starts with ' ;'";
            if (text.contains("\n")) hint = "; the next line is indented further, which makes it part of this value";
            return new InputException(
                    origin,
                    "this must be " + expected + ", not '"
                            + text.lines().findFirst().orElse("") + "'" + hint);
        }
    }
}
