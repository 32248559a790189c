package hpcplay.playbook;

import hpcplay.source.Inputs;
import hpcplay.source.SourceFiles;
import hpcplay.source.Warnings;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the modules and plugins that Ansible would load from a playbook's, role's or collection's folder. */
final class PythonPlugins {
    private PythonPlugins() {}

    static void warnOf(Path folder, Warnings warnings) {
        if (!Files.isReadable(folder)) return;
        for (Path entry : SourceFiles.list(folder)) {
            String kind = String.valueOf(entry.getFileName());
            if (!kind.matches("library|(\\w+_)?plugins") || !Files.isDirectory(entry) || !Files.isReadable(entry))
                continue;
            // A module in 'library' can be any program.
            String names = kind.equals("library") ? "(?!__init__)[\\w-]+(\\.(py|sh|ps1))?" : "(?!__init__).+\\.py";
            Inputs.below(entry)
                    .filter(file -> String.valueOf(file.getFileName()).matches(names))
                    .forEach(file -> warnings.warn(
                            SourceFiles.origin(file),
                            "hpcplay does not load Ansible's plugins, so this one is not used"));
        }
    }
}
