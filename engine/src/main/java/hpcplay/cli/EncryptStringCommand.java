package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.source.Json;
import hpcplay.source.VaultPassword;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "encrypt_string", description = "Prints '!vault' values, to be put into YAML files.")
final class EncryptStringCommand extends VaultCommand.Encrypting {
    private static final int INDENT = 10;

    @Parameters(
            paramLabel = "TEXT",
            description = "The values; without any, the standard input, which stays out of the process list.")
    private List<String> texts = new ArrayList<>();

    @Option(
            names = {"-n", "--name"},
            paramLabel = "NAME",
            description = "The variable's name, once for each value.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--stdin-name", paramLabel = "NAME", description = "The name for the standard input's value.")
    private @Nullable String inputName;

    @Option(
            names = {"-p", "--prompt"},
            description = "Ask for the value, without showing it.")
    private boolean prompt;

    @Option(names = "--output", paramLabel = "FILE", description = "Write to this file, in place of what it holds.")
    private String output = VaultFile.STREAM;

    EncryptStringCommand(Surroundings surroundings) {
        super(surroundings);
    }

    @Override
    void run(Configuration configuration) {
        VaultFile target = targets(files(List.of(output)), null).get(0);
        VaultPassword password = password(configuration);
        List<byte[]> values = values();
        if (names.size() > values.size()) throw new UsageException("there are more names than values");
        StringBuilder yaml = new StringBuilder();
        if (inputName != null) yaml.append(entry(Optional.of(inputName), input(), password));
        for (int i = 0; i < values.size(); i++) {
            yaml.append(entry(names.stream().skip(i).findFirst(), values.get(i), password));
        }
        target.write(yaml.toString().getBytes(UTF_8));
    }

    /** Those that {@code --name} can name, in order. */
    private List<byte[]> values() {
        List<byte[]> values = new ArrayList<>();
        if (prompt) values.add(asked());
        for (String text : texts) {
            if (!text.equals(VaultFile.STREAM)) values.add(text.getBytes(UTF_8));
        }
        if (inputName == null && (values.isEmpty() || texts.contains(VaultFile.STREAM))) values.add(input());
        return values;
    }

    private static String entry(Optional<String> name, byte[] value, VaultPassword password) {
        if (value.length == 0) throw new UsageException("the value to encrypt is empty");
        return name.map(text -> key(text) + ": ").orElse("") + "!vault |\n"
                + password.encrypt(value).indent(INDENT);
    }

    private byte[] asked() {
        return surroundings
                .askSecret("Value to encrypt:")
                .orElseThrow(
                        () -> new UsageException("--prompt needs a terminal; give the value on the standard input"))
                .getBytes(UTF_8);
    }

    private byte[] input() {
        return new VaultFile(VaultFile.STREAM, surroundings).plain();
    }

    private static String key(String name) {
        return name.matches("[\\w.-]+") ? name : Json.write(Value.of(name));
    }
}
