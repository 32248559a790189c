package hpcplay.cli;

import hpcplay.source.InputException;
import hpcplay.source.Vault;
import hpcplay.source.VaultPassword;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that give vault passwords. */
final class VaultOptions {
    @Option(
            names = {"-J", "--ask-vault-pass", "--ask-vault-password"},
            description = "Ask for the vault password.")
    private boolean ask;

    @Option(
            names = {"--vault-password-file", "--vault-pass-file"},
            paramLabel = "FILE",
            description = "Read a vault password from this file, or run it if it is a program.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--vault-id",
            paramLabel = "ID",
            description = "A vault password with a label: LABEL@FILE or LABEL@prompt.")
    private List<String> ids = new ArrayList<>();

    /** For a run, which may well need no password. */
    Vault given(Configuration configuration, Surroundings surroundings) {
        return load(sources(configuration, surroundings), configuration, surroundings);
    }

    /** Asks if no password is given. */
    Vault required(Configuration configuration, Surroundings surroundings) {
        return load(atLeastOne(configuration, surroundings), configuration, surroundings);
    }

    /** The one password to encrypt with, which a label must choose if there are several. */
    VaultPassword forEncrypting(Optional<String> chosen, Configuration configuration, Surroundings surroundings) {
        String defaultLabel = defaultLabel(configuration);
        List<VaultId> sources = atLeastOne(configuration, surroundings);
        List<String> labels = sources.stream()
                .map(source -> source.label().orElse(defaultLabel))
                .toList();
        Optional<String> wanted = chosen.or(() -> configuration.text(Setting.VAULT_ENCRYPT_IDENTITY));
        String known = "the vault ids are " + String.join(", ", labels);
        if (wanted.isEmpty() && sources.size() > 1) {
            throw new UsageException(known + "; choose the one to encrypt with by --encrypt-vault-id");
        }
        int index = wanted.map(labels::indexOf).orElse(0);
        if (index < 0) throw new UsageException("no password has the id '" + wanted.orElseThrow() + "'; " + known);
        VaultId source = sources.get(index);
        Vault earlier = source.file().filter(Vault::isEncrypted).isPresent()
                ? load(sources.subList(0, index), configuration, surroundings)
                : Vault.WITHOUT_PASSWORDS;
        return source.password(defaultLabel, true, earlier, surroundings);
    }

    static String defaultLabel(Configuration configuration) {
        return configuration.text(Setting.VAULT_IDENTITY).orElse(VaultPassword.DEFAULT_ID);
    }

    private List<VaultId> atLeastOne(Configuration configuration, Surroundings surroundings) {
        List<VaultId> sources = sources(configuration, surroundings);
        return sources.isEmpty() ? List.of(VaultId.ASKED) : sources;
    }

    private List<VaultId> sources(Configuration configuration, Surroundings surroundings) {
        List<VaultId> sources = new ArrayList<>();
        configuration.list(Setting.VAULT_IDENTITY_LIST).forEach(id -> sources.add(VaultId.parse(id, surroundings)));
        ids.forEach(id -> sources.add(VaultId.parse(id, surroundings)));
        files.forEach(file -> sources.add(VaultId.of(surroundings.path(file, Path.of("")))));
        configuration.path(Setting.VAULT_PASSWORD_FILE).ifPresent(file -> sources.add(VaultId.of(file)));
        // Without a terminal, the setting gives way to a password that was given otherwise.
        boolean askBySetting =
                configuration.flag(Setting.ASK_VAULT_PASS) && (sources.isEmpty() || surroundings.hasTerminal());
        if (ask || askBySetting) sources.add(VaultId.ASKED);
        return sources.stream().distinct().toList();
    }

    /** One of several sources may fail, as a team's members seldom have every password. */
    private static Vault load(List<VaultId> sources, Configuration configuration, Surroundings surroundings) {
        List<VaultPassword> passwords = new ArrayList<>();
        List<InputException> failures = new ArrayList<>();
        for (VaultId source : sources) {
            try {
                Vault earlier = new Vault(List.copyOf(passwords), false);
                passwords.add(source.password(defaultLabel(configuration), false, earlier, surroundings));
            } catch (InputException e) {
                failures.add(e);
            }
        }
        if (passwords.isEmpty() && !failures.isEmpty()) {
            throw new UsageException("no vault password: " + failures.get(0).getMessage());
        }
        failures.forEach(failure -> surroundings.warn("a vault password is left out: " + failure.getMessage()));
        return new Vault(passwords, configuration.flag(Setting.VAULT_ID_MATCH));
    }
}
