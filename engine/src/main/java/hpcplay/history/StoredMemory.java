package hpcplay.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.host.facts.Facts;
import hpcplay.run.Memory;
import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.source.SourceFiles;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;

/** The folders {@code pending} and {@code facts} beside the records. One file for each entry lets runs share them. */
public final class StoredMemory implements Memory {
    private static final int FORMAT = 1;

    record DebtFile(int format, Debt pending) {}

    record FactsFile(int format, HostId host, String gathered, Map<String, Value> facts) {}

    private final Path folder;
    private final boolean dryRun;
    private final Consumer<String> warnings;

    /** What a dry run has pretended to settle. */
    private final Set<Debt> forgotten = ConcurrentHashMap.newKeySet();

    /** A dry run reads, and writes nothing. */
    public StoredMemory(Path folder, boolean dryRun, Consumer<String> warnings) {
        this.folder = folder;
        this.dryRun = dryRun;
        this.warnings = warnings;
    }

    @Override
    public String nameOf(Path playbook) {
        return folder.relativize(playbook).toString();
    }

    @Override
    public List<Debt> debts() {
        if (!Files.isDirectory(placeOfDebts())) return List.of();
        List<Debt> debts = new ArrayList<>();
        for (Path file : SourceFiles.list(placeOfDebts())) {
            if (file.toString().endsWith(".json"))
                read(file, DebtFile.class).ifPresent(note -> debts.add(note.pending()));
        }
        debts.removeAll(forgotten);
        return debts;
    }

    @Override
    public void owe(Debt debt) {
        write(fileOf(debt), new DebtFile(FORMAT, debt));
    }

    @Override
    public void forget(Debt debt) {
        try {
            if (dryRun) forgotten.add(debt);
            else Files.deleteIfExists(fileOf(debt));
        } catch (IOException e) {
            throw PrivateFiles.failure(fileOf(debt), e);
        }
    }

    @Override
    public Path placeOfDebts() {
        return folder.resolve("pending");
    }

    @Override
    public Optional<Facts> facts(HostId host) {
        return read(fileOf(host), FactsFile.class).map(file -> new Facts(file.facts(), Instant.parse(file.gathered())));
    }

    @Override
    public void remember(HostId host, Map<String, Value> facts) {
        if (dryRun) return;
        Map<String, Value> all =
                new LinkedHashMap<>(facts(host).map(Facts::values).orElse(Map.of()));
        all.putAll(facts);
        try {
            write(fileOf(host), new FactsFile(FORMAT, host, Instant.now().toString(), all));
        } catch (UncheckedIOException e) {
            warnings.accept(e.getMessage() + "; later runs will not have these facts");
        }
    }

    private Path fileOf(Debt debt) {
        return placeOfDebts().resolve(fileName(debt.host().name() + "-" + debt.notification(), debt));
    }

    private Path fileOf(HostId host) {
        return folder.resolve("facts").resolve(fileName(host.name(), host));
    }

    /** The hint is for people; the checksum keeps names apart. */
    private static String fileName(String hint, Record key) {
        String plain = hint.replaceAll("[^\\w-]+", "_");
        String checksum = DigestUtils.sha1Hex(Json.write(RecordJson.write(key)));
        return plain.substring(0, Math.min(plain.length(), 80)) + "-" + checksum.substring(0, 12) + ".json";
    }

    private void write(Path file, Record content) {
        if (!dryRun) PrivateFiles.write(file, (Json.write(RecordJson.write(content)) + "\n").getBytes(UTF_8));
    }

    private <T> Optional<T> read(Path file, Class<T> type) {
        try {
            Value json = Json.parse(Files.readString(file));
            if (RecordJson.read(json, Versioned.class).format() == FORMAT)
                return Optional.of(RecordJson.read(json, type));
            warnings.accept(file + " is in a format that this hpcplay does not know, and is passed over");
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (IOException | InputException | IllegalArgumentException e) {
            warnings.accept(file + " cannot be read, and is passed over; remove it");
        }
        return Optional.empty();
    }

    record Versioned(int format) {}
}
