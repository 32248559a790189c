package hpcplay.cli;

import hpcplay.source.SourceFiles;
import hpcplay.transport.Prompt;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give passwords. None takes one on the command line. */
final class PasswordOptions {
    @Option(
            names = {"-k", "--ask-pass"},
            description = "Ask for the SSH password.")
    private boolean askSsh;

    @Option(
            names = {"--connection-password-file", "--conn-pass-file"},
            paramLabel = "FILE",
            description = "Read the SSH password from this file.")
    private @Nullable Path sshFile;

    @Option(
            names = {"-K", "--ask-become-pass"},
            description = "Ask for the sudo password.")
    private boolean askSudo;

    @Option(
            names = {"--become-password-file", "--become-pass-file"},
            paramLabel = "FILE",
            description = "Read the sudo password from this file.")
    private @Nullable Path sudoFile;

    Optional<String> ssh(Prompt prompt) {
        return password("SSH", askSsh, sshFile, "connection", prompt);
    }

    Optional<String> sudo(Prompt prompt) {
        return password("sudo", askSudo, sudoFile, "become", prompt);
    }

    private static Optional<String> password(
            String kind, boolean ask, @Nullable Path file, String option, Prompt prompt) {
        if (file != null)
            return Optional.of(SourceFiles.read(file).lines().findFirst().orElse(""));
        if (!ask) return Optional.empty();
        return Optional.of(prompt.askSecret(kind + " password:")
                .orElseThrow(() -> new UsageException(
                        "asking for a password needs a terminal; use --" + option + "-password-file")));
    }
}
