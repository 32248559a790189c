package hpcplay.source;

import hpcplay.value.Logins;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's files that a run has read, and which of them, and of its variables, hold secrets. Threads may share it. */
public final class Inputs {
    private static final String TELLING_WORD = "(?:password|passwd|passphrase|secret|token|_pass\\b)";
    /** A name that tells of a secret, set to something other than a template or a switch. */
    private static final Pattern TELLING_SETTING = Pattern.compile("(?i)(?<!NO(?=PASSWD))" + TELLING_WORD
            + "\\w{0,40}+[\"']?[ \\t]*+[:=]\\s*+(?![\"']?(?:\\{\\{|(?:always|on_create|true|false|yes|no)\\b))[^\\s#]");

    private static final Pattern TELLING_EXPRESSION = Pattern.compile("(?i)\\{\\{[^}]*(?:" + TELLING_WORD + "|key)");
    private static final List<String> SECRET_ENDINGS =
            List.of("password", "passwd", "passphrase", "_pass", "secret", "secret_key", "_token");

    private static final Map<String, Boolean> SECRET_NAMES = new ConcurrentHashMap<>();

    private final Set<Path> files = ConcurrentHashMap.newKeySet();
    private final Set<Path> secretFiles = ConcurrentHashMap.newKeySet();
    private final Set<String> secretVariables = ConcurrentHashMap.newKeySet();
    private volatile boolean modesTell;

    /** Whether the variable is secret by its name, as {@code db_password} is. A switch or empty text is not. */
    public static boolean isNamedSecret(String name, Value value) {
        return (value instanceof Value.Template || value instanceof Value.Text)
                && SECRET_NAMES.computeIfAbsent(
                        name, key -> SECRET_ENDINGS.stream().anyMatch(key::endsWith))
                && !PythonText.str(value).matches("(?i)|yes|no|true|false|always|on_create");
    }

    /** Whether a secret argument with this text may hold the secret itself, and not just name its variable. */
    public static boolean mayBeWrittenOut(String text) {
        return !text.replaceAll("(?s)\\{\\{.*?}}", "").isBlank()
                && !TELLING_EXPRESSION.matcher(text).find();
    }

    /** If even the playbook is private to its owner, that a file is private says nothing. */
    public void playbook(Path file) {
        modesTell = !isOwnerOnly(file);
    }

    public void read(Path file) {
        if (isUsers(file)) files.add(file.toAbsolutePath().normalize());
    }

    public void readSecret(Path file) {
        read(file);
        if (isUsers(file)) secretFiles.add(file.toAbsolutePath().normalize());
    }

    /** Notes that a secret is written out at this place. */
    public void secretAt(Origin origin) {
        if (origin.line() > 0)
            secretFiles.add(Path.of(origin.file()).toAbsolutePath().normalize());
    }

    /** Notes that a secret was computed from this variable. */
    public void secretVariable(String name) {
        secretVariables.add(name);
    }

    /** The files, with those inside the folders that were read, by path. */
    public List<Path> files() {
        return files.stream().flatMap(Inputs::below).distinct().sorted().toList();
    }

    /** Whether the file as a whole is a secret, such as a key. */
    public boolean isPrivate(Path file) {
        return modesTell && isUsers(file) && Files.isRegularFile(file) && isOwnerOnly(file);
    }

    /** Whether a copy of the file, which has this text, would give a secret away. */
    public boolean holdsSecret(Path file, String text) {
        // Encrypted text is left out too, or it would outlive a change of its password.
        return secretFiles.stream().anyMatch(file::startsWith)
                || isPrivate(file)
                || setsSecret(text)
                || text.contains(VaultEnvelope.MARK);
    }

    /** Whether this YAML, INI or name=value text sets a variable that is, or looks, secret. */
    public boolean setsSecret(String text) {
        // A run may have read thousands of files, and a search for plain text is many times as quick as a pattern's.
        String lower = text.toLowerCase(Locale.ROOT);
        if (Stream.of("pass", "secret", "token").anyMatch(lower::contains)
                && TELLING_SETTING.matcher(text).find()) return true;
        if (text.contains("://") && Logins.IN_URL.matcher(text).find()) return true;
        return secretVariables.stream()
                .filter(text::contains)
                .anyMatch(name -> Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "[\"']?[ \\t]*[:=]")
                        .matcher(text)
                        .find());
    }

    /** The file itself, or the files in a folder at any depth. */
    public static Stream<Path> below(Path path) {
        if (!Files.isDirectory(path)) return Stream.of(path).filter(Files::isRegularFile);
        return SourceFiles.list(path).stream()
                .filter(entry ->
                        !entry.endsWith(".hpcplay") && !(Files.isSymbolicLink(entry) && Files.isDirectory(entry)))
                .flatMap(Inputs::below);
    }

    /** The bundled files are known by hpcplay's version. */
    private static boolean isUsers(Path file) {
        return file.getFileSystem().equals(FileSystems.getDefault());
    }

    static boolean isOwnerOnly(Path file) {
        try {
            return Collections.disjoint(
                    Files.getPosixFilePermissions(file),
                    List.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
        } catch (IOException e) {
            return true;
        }
    }
}
