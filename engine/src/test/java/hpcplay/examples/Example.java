package hpcplay.examples;

import hpcplay.cli.Project;
import hpcplay.module.Modules;
import hpcplay.module.hpc.HpcModules;
import hpcplay.source.SourceFiles;
import hpcplay.source.Yaml;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The example of a module or a role, which {@code hpcplay doc} prints. */
record Example(String name, Path file) {
    static final Path FIXTURES = Path.of("src/test/resources/examples").toAbsolutePath();
    static final Path OF_MODULES = Path.of("src/main/resources/examples");
    static final Path ROLES = Path.of("../roles");
    static final String COMMAND = "# hpcplay ";

    static List<Example> ofModules() {
        List<String> internal =
                HpcModules.all().stream().map(module -> module.spec().name()).toList();
        return new Modules()
                .names().stream()
                        .filter(name -> !internal.contains(name))
                        .sorted()
                        .map(name -> new Example(name, OF_MODULES.resolve(name + ".yml")))
                        .toList();
    }

    static List<Example> ofRoles() {
        return filesIn(ROLES).stream()
                .map(role -> ofRole(role.getFileName().toString()))
                .toList();
    }

    static Example ofRole(String role) {
        return new Example(role, ROLES.resolve(role).resolve("meta/example.yml"));
    }

    static List<Example> ofRolesWithDefaults() {
        return ofRoles().stream().filter(role -> Files.exists(role.defaults())).toList();
    }

    /** Fills the folder with the files that the examples name, such as templates and keys. */
    static Project project(Path folder) {
        Project project = new Project(folder);
        project.program("cp", "-r", FIXTURES.resolve("project") + "/.", ".").exited(0);
        return project;
    }

    /** The same, in a folder that {@code hpcplay init} has given the playbooks. Settings go into group_vars/all/. */
    static Project cluster(Path folder) {
        Project.hpcplay("init", folder.toString()).exited(0);
        Project project = project(folder);
        project.program("rm", "group_vars/all.yml").exited(0);
        return project;
    }

    static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Value data(Path file) {
        return Yaml.parseData(SourceFiles.read(file), file.toString());
    }

    String text() {
        return SourceFiles.read(file);
    }

    Path defaults() {
        return ROLES.resolve(name).resolve("defaults/main.yml");
    }

    /** The words after "hpcplay" on the second line of a role's example, with the files in this folder. */
    List<String> command(Path folder) {
        String line = text().lines().toList().get(1).substring(COMMAND.length());
        return Stream.of(line.split(" "))
                .map(word -> word.equals("hosts") || word.endsWith(".yml")
                        ? folder.resolve(word).toString()
                        : word)
                .toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
