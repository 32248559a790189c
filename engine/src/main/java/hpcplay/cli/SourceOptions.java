package hpcplay.cli;

import hpcplay.module.Modules;
import hpcplay.playbook.Loader;
import hpcplay.source.Documents;
import hpcplay.source.Warnings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that give hosts and variables. */
final class SourceOptions {
    @Mixin
    private InventoryOptions inventories = new InventoryOptions();

    @Option(
            names = {"-e", "--extra-vars"},
            paramLabel = "VARIABLES",
            description = "name=value, a JSON mapping, or @FILE.")
    private List<String> extraVariables = new ArrayList<>();

    @Mixin
    private VaultOptions vault = new VaultOptions();

    Workspace open(Configuration configuration, Surroundings surroundings, Warnings warnings, List<Path> playbooks) {
        inventories.check(configuration);
        Documents documents = new Documents(warnings, vault.given(configuration, surroundings));
        playbooks.stream().findFirst().ifPresent(documents.inputs()::playbook);
        Installations installed = new Installations(configuration, surroundings);
        Modules modules = new Modules();
        Loader loader = new Loader(
                documents,
                modules,
                installed.roles(),
                installed.collections(playbooks),
                ExtraVariables.read(extraVariables, documents),
                PlayDefaults.of(configuration));
        return new Workspace(configuration, inventories, modules, loader);
    }
}
