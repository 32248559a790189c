package hpcplay.cli;

import hpcplay.inventory.InventorySources;
import hpcplay.module.Modules;
import hpcplay.playbook.Loader;
import hpcplay.playbook.Play;
import hpcplay.run.Event;
import hpcplay.run.Memory;
import hpcplay.run.RunOptions;
import hpcplay.run.Runner;
import hpcplay.source.Documents;
import hpcplay.transport.Prompt;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The user's files and settings, as one command reads them. */
record Workspace(Configuration configuration, InventoryOptions inventories, Modules modules, Loader loader) {
    Documents documents() {
        return loader.documents();
    }

    InventorySources inventory() {
        return inventories.load(configuration, documents());
    }

    List<Play> plays(List<Path> playbooks) {
        return playbooks.stream()
                .flatMap(file -> loader.playbook(file.toAbsolutePath().normalize()).stream())
                .toList();
    }

    Runner runner(
            RunOptions options, InventorySources inventory, Memory memory, Prompt prompt, Consumer<Event> events) {
        return new Runner(options, loader, modules, inventory, memory, prompt, events);
    }
}
