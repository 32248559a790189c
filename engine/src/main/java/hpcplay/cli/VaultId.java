package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Vault;
import hpcplay.source.VaultPassword;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a vault password comes from, as {@code --vault-id} writes it: {@code [LABEL@]SOURCE}.
 *
 * @param file empty if the password is asked for
 */
record VaultId(Optional<String> label, Optional<Path> file) {
    static final VaultId ASKED = new VaultId(Optional.empty(), Optional.empty());

    private static final String PROMPT = "prompt";

    static VaultId parse(String written, Surroundings surroundings) {
        int at = written.indexOf('@');
        Optional<String> label = at > 0 ? Optional.of(written.substring(0, at)) : Optional.empty();
        String source = written.substring(at + 1);
        if (source.isEmpty()
                || label.filter(text -> text.matches("(?s).*[;\\p{Cntrl}].*")).isPresent()) {
            throw new UsageException("a vault id is LABEL@FILE or LABEL@prompt, with no ';' in the label");
        }
        boolean asked = source.equals(PROMPT) || source.equals("prompt_ask_vault_pass");
        return new VaultId(label, asked ? Optional.empty() : Optional.of(surroundings.path(source, Path.of(""))));
    }

    static VaultId of(Path file) {
        return new VaultId(Optional.empty(), Optional.of(file));
    }

    /** A new password is asked for twice. */
    VaultPassword password(String defaultLabel, boolean isNew, Vault earlier, Surroundings surroundings) {
        byte[] password = file.map(path -> PasswordFiles.read(path, label, earlier))
                .orElseGet(() -> ask(isNew, surroundings).getBytes(UTF_8));
        return new VaultPassword(label.orElse(defaultLabel), password);
    }

    /** As an option's value, which means the same from any folder. */
    String written() {
        return label.map(text -> text + "@").orElse(file.isPresent() ? "@" : "")
                + file.map(Path::toString).orElse(PROMPT);
    }

    private String ask(boolean isNew, Surroundings surroundings) {
        String subject = "password" + label.map(text -> " (" + text + ")").orElse("") + ":";
        String password = answer((isNew ? "New vault " : "Vault ") + subject, surroundings);
        if (password.isEmpty()) throw new UsageException("a vault password cannot be empty");
        if (isNew && !password.equals(answer("Confirm the new vault " + subject, surroundings))) {
            throw new UsageException("the two passwords differ; nothing was changed");
        }
        return password;
    }

    private static String answer(String question, Surroundings surroundings) {
        return surroundings
                .askSecret(question)
                .orElseThrow(() ->
                        new UsageException("asking for a vault password needs a terminal; use --vault-password-file"))
                .strip();
    }
}
