package hpcplay.source;

import hpcplay.value.Origin;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's files that a run has read, and which of them, and of its variables, hold secrets. Threads may share it. */
public final class Inputs {
    /** A name that tells of a secret, set to something other than a template. */
    private static final Pattern TELLING_NAME = Pattern.compile(
            "(?i)(?:(?<![a-z])(?:pass|passwd)|password|passphrase|secret|token)[\"']?[ \\t]*[:=][ \\t]*+(?![\"']?\\{\\{|(?:always|on_create|true|false|yes|no)\\b)[^\\s#]");

    private final Set<Path> files = ConcurrentHashMap.newKeySet();
    private final Set<Path> secretFiles = ConcurrentHashMap.newKeySet();
    private final Set<String> secretVariables = ConcurrentHashMap.newKeySet();
    private volatile boolean modesTell;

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
        return secretFiles.stream().anyMatch(file::startsWith) || isPrivate(file) || setsSecret(text);
    }

    /** Whether this YAML, INI or name=value text sets a variable that is, or looks, secret. */
    public boolean setsSecret(String text) {
        if (TELLING_NAME.matcher(text).find()) return true;
        return secretVariables.stream()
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

    private static boolean isOwnerOnly(Path file) {
        try {
            return Collections.disjoint(
                    Files.getPosixFilePermissions(file),
                    List.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ));
        } catch (IOException e) {
            return true;
        }
    }
}
