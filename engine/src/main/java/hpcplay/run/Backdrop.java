package hpcplay.run;

import hpcplay.host.Foresight;
import hpcplay.inventory.Inventory;
import hpcplay.playbook.Scope;
import hpcplay.source.Documents;
import hpcplay.source.Inputs;
import hpcplay.template.SearchPath;
import hpcplay.template.SharedResults;
import hpcplay.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What all evaluations of one task have in common, on whichever host. Threads may share it. */
final class Backdrop {
    private final Scope scope;
    private final Inputs inputs;
    private final Inventory inventory;
    private final boolean rehearsed;
    private final Map<Object, Object> done = new ConcurrentHashMap<>();
    private final View open;
    private final View secret;

    /** What differs when a secret is computed. */
    record View(Value hostvars, SearchPath searchPath, Optional<SharedResults> results) {}

    /** In a rehearsal, no file counts as read, and no lookup reaches out. */
    Backdrop(Scope scope, Documents documents, HostvarsView hostvars, boolean rehearsed) {
        this.scope = scope;
        this.inputs = documents.inputs();
        this.inventory = hostvars.inventory();
        this.rehearsed = rehearsed;
        List<Path> folders = scope.searchPath().folders();
        Consumer<Path> reader = rehearsed ? Backdrop::spareAPipe : inputs::read;
        Consumer<Path> secretReader = rehearsed ? Backdrop::spareAPipe : inputs::readSecret;
        open = new View(
                new Value.Dict(hostvars),
                new SearchPath(folders, reader, secretReader, documents.vault()),
                results(hostvars));
        secret = new View(
                new Value.Dict(hostvars.secretly()),
                new SearchPath(folders, secretReader, secretReader, documents.vault()),
                results(hostvars));
    }

    private static Optional<SharedResults> results(HostvarsView hostvars) {
        return hostvars.standsStill() ? Optional.of(new SharedResults()) : Optional.empty();
    }

    /** A rehearsal would take its bytes from the real reader. */
    private static void spareAPipe(Path file) {
        if (!Files.isRegularFile(file) && !Files.isDirectory(file)) throw new Foresight.Cut();
    }

    Scope scope() {
        return scope;
    }

    Inputs inputs() {
        return inputs;
    }

    boolean rehearsed() {
        return rehearsed;
    }

    View view(boolean forSecret) {
        return forSecret ? secret : open;
    }

    Inventory inventory() {
        return inventory;
    }

    /** As {@link hpcplay.module.api.Context#once}. The work may not call this itself. */
    @SuppressWarnings("unchecked") // equal keys come from one place
    <T> T once(Object key, Supplier<T> work) {
        return (T) done.computeIfAbsent(key, unused -> work.get());
    }
}
