package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Programs;
import hpcplay.source.SourceFiles;
import hpcplay.transport.Prompt;
import java.nio.file.Path;
import java.util.List;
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

    Optional<String> ssh(Configuration configuration, Prompt prompt) {
        return password("SSH", askSsh, Optional.ofNullable(sshFile), "connection", prompt)
                .or(() -> password(
                        "SSH",
                        configuration.flag(Setting.ASK_PASS),
                        configuration.path(Setting.CONNECTION_PASSWORD_FILE),
                        "connection",
                        prompt));
    }

    Optional<String> sudo(Configuration configuration, Prompt prompt) {
        return password("sudo", askSudo, Optional.ofNullable(sudoFile), "become", prompt)
                .or(() -> password(
                        "sudo",
                        configuration.flag(Setting.BECOME_ASK_PASS),
                        configuration.path(Setting.BECOME_PASSWORD_FILE),
                        "become",
                        prompt));
    }

    private static Optional<String> password(
            String kind, boolean ask, Optional<Path> file, String option, Prompt prompt) {
        if (file.isPresent()) {
            String text = Programs.isProgram(file.get())
                    ? new String(Programs.output(file.get(), List.of()), UTF_8)
                    : SourceFiles.read(file.get());
            return Optional.of(text.lines().findFirst().orElse(""));
        }
        if (!ask) return Optional.empty();
        return Optional.of(prompt.askSecret(kind + " password:")
                .orElseThrow(() -> new UsageException(
                        "asking for a password needs a terminal; use --" + option + "-password-file")));
    }
}
