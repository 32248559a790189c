package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Vault;
import hpcplay.source.VaultPassword;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The actions on encrypted files. One that takes several files changes none unless it can read them all. */
@Command(name = VaultCommand.NAME, description = "Encrypts and decrypts files and values, as ansible-vault does.")
final class VaultCommand {
    static final String NAME = "vault";

    private VaultCommand() {}

    static CommandLine withActions(Surroundings surroundings) {
        return new CommandLine(new VaultCommand())
                .addSubcommand(new Create(surroundings))
                .addSubcommand(new Encrypt(surroundings))
                .addSubcommand(new Decrypt(surroundings))
                .addSubcommand(new View(surroundings))
                .addSubcommand(new Edit(surroundings))
                .addSubcommand(new Rekey(surroundings))
                .addSubcommand(new EncryptStringCommand(surroundings));
    }

    /** What every action has. */
    abstract static class Action implements Callable<Integer> {
        final Surroundings surroundings;

        @Mixin
        VaultOptions passwords = new VaultOptions();

        Action(Surroundings surroundings) {
            this.surroundings = surroundings;
        }

        abstract void run(Configuration configuration);

        @Override
        public final Integer call() {
            // Warnings about the settings of a run are for a run.
            run(Configuration.find(surroundings, Path.of(""), (origin, problem) -> {}));
            return ExitCode.OK;
        }

        /** No name stands for the standard input. */
        final List<VaultFile> files(List<String> names) {
            return (names.isEmpty() ? List.of(VaultFile.STREAM) : names)
                    .stream().map(name -> new VaultFile(name, surroundings)).toList();
        }

        final List<VaultFile> targets(List<VaultFile> sources, @Nullable String output) {
            if (output != null && sources.size() > 1) throw new UsageException("--output takes a single input file");
            List<VaultFile> targets = output == null ? sources : files(List.of(output));
            targets.forEach(VaultFile::requireWritable);
            return targets;
        }

        final List<Vault.Opened> open(List<VaultFile> files, Configuration configuration) {
            List<byte[]> encrypted = each(files, VaultFile::encrypted);
            Vault vault = passwords.required(configuration, surroundings);
            List<Vault.Opened> opened = new ArrayList<>();
            for (int i = 0; i < files.size(); i++)
                opened.add(vault.open(encrypted.get(i), files.get(i).origin()));
            return opened;
        }

        final void done(String verb, VaultFile file) {
            if (!file.isStream()) surroundings.note(verb + " " + file.name());
        }
    }

    /** An action that chooses a password to encrypt with. */
    abstract static class Encrypting extends Action {
        @Option(names = "--encrypt-vault-id", paramLabel = "LABEL", description = "Of several, the id to encrypt with.")
        @Nullable
        String label;

        Encrypting(Surroundings surroundings) {
            super(surroundings);
        }

        final VaultPassword password(Configuration configuration) {
            return passwords.forEncrypting(Optional.ofNullable(label), configuration, surroundings);
        }
    }

    @Command(name = "create", description = "Writes a new encrypted file in your editor.")
    static final class Create extends Encrypting {
        @Parameters(paramLabel = "FILE", description = "The file to make.")
        private String name = "";

        Create(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            if (Files.exists(Path.of(name), LinkOption.NOFOLLOW_LINKS)) {
                throw new UsageException(name + " exists; 'hpcplay vault edit' or 'encrypt' works on it");
            }
            VaultFile file = targets(files(List.of(name)), null).get(0);
            VaultPassword password = password(configuration);
            byte[] text = new Editor(configuration, surroundings).edit(Path.of(name), new byte[0]);
            file.write(password.encrypt(text).getBytes(UTF_8));
            done("Created", file);
        }
    }

    @Command(name = "encrypt", description = "Encrypts files in place.")
    static final class Encrypt extends Encrypting {
        @Parameters(paramLabel = "FILE", description = "The files; without any, the standard input.")
        private List<String> names = new ArrayList<>();

        @Option(names = "--output", paramLabel = "FILE", description = "Write here instead; - is the standard output.")
        private @Nullable String output;

        Encrypt(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            List<byte[]> plain = each(files(names), VaultFile::plain);
            List<VaultFile> targets = targets(files(names), output);
            VaultPassword password = password(configuration);
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).write(password.encrypt(plain.get(i)).getBytes(UTF_8));
                done("Encrypted", targets.get(i));
            }
        }
    }

    @Command(name = "decrypt", description = "Decrypts files in place.")
    static final class Decrypt extends Action {
        @Parameters(paramLabel = "FILE", description = "The files; without any, the standard input.")
        private List<String> names = new ArrayList<>();

        @Option(names = "--output", paramLabel = "FILE", description = "Write here instead; - is the standard output.")
        private @Nullable String output;

        Decrypt(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            List<VaultFile> targets = targets(files(names), output);
            List<Vault.Opened> opened = open(files(names), configuration);
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).write(opened.get(i).bytes());
                done("Decrypted", targets.get(i));
            }
        }
    }

    @Command(name = "view", description = "Prints encrypted files.")
    static final class View extends Action {
        @Parameters(paramLabel = "FILE", arity = "1..*", description = "The files.")
        private List<String> names = new ArrayList<>();

        View(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            VaultFile output = new VaultFile(VaultFile.STREAM, surroundings);
            open(files(names), configuration).forEach(opened -> output.write(opened.bytes()));
        }
    }

    @Command(name = "edit", description = "Opens an encrypted file in your editor. It keeps its password and id.")
    static final class Edit extends Action {
        @Parameters(paramLabel = "FILE", description = "The file.")
        private String name = "";

        Edit(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            VaultFile file = targets(files(List.of(name)), null).get(0);
            Vault.Opened opened = open(List.of(file), configuration).get(0);
            byte[] edited = new Editor(configuration, surroundings).edit(Path.of(name), opened.bytes());
            // New ciphertext for the same text would show as a change in version control.
            if (Arrays.equals(edited, opened.bytes())) return;
            file.rewrite(opened.password().encrypt(edited).getBytes(UTF_8));
            done("Saved", file);
        }
    }

    @Command(name = "rekey", description = "Encrypts files anew, with another password.")
    static final class Rekey extends Encrypting {
        @Parameters(paramLabel = "FILE", arity = "1..*", description = "The files.")
        private List<String> names = new ArrayList<>();

        @Option(names = "--new-vault-password-file", paramLabel = "FILE", description = "Has the new password.")
        private @Nullable String newFile;

        @Option(
                names = "--new-vault-id",
                paramLabel = "ID",
                description = "The new password: LABEL@FILE or LABEL@prompt.")
        private @Nullable String newId;

        Rekey(Surroundings surroundings) {
            super(surroundings);
        }

        @Override
        void run(Configuration configuration) {
            if (Stream.of(newFile, newId, label).filter(Objects::nonNull).count() > 1) {
                throw new UsageException(
                        "give one of --new-vault-password-file, --new-vault-id and --encrypt-vault-id");
            }
            List<VaultFile> files = targets(files(names), null);
            List<Vault.Opened> opened = open(files, configuration);
            VaultPassword password = label == null
                    ? newSource()
                            .password(
                                    VaultOptions.defaultLabel(configuration),
                                    true,
                                    Vault.WITHOUT_PASSWORDS,
                                    surroundings)
                    : password(configuration);
            for (int i = 0; i < files.size(); i++) {
                files.get(i).rewrite(password.encrypt(opened.get(i).bytes()).getBytes(UTF_8));
                done("Rekeyed", files.get(i));
            }
        }

        private VaultId newSource() {
            if (newId != null) return VaultId.parse(newId, surroundings);
            return newFile == null ? VaultId.ASKED : VaultId.of(surroundings.path(newFile, Path.of("")));
        }
    }

    private static List<byte[]> each(List<VaultFile> files, Function<VaultFile, byte[]> reader) {
        return files.stream().map(reader).toList();
    }
}
