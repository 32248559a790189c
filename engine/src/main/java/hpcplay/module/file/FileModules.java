package hpcplay.module.file;

import hpcplay.module.api.TaskModule;
import java.util.List;

/** The modules that read and write files. */
public final class FileModules {
    private FileModules() {}

    public static List<TaskModule> all() {
        return List.of(
                new AssembleModule(),
                new BlockInFileModule(),
                new CopyModule(),
                new FileModule(),
                new FindModule(),
                new IniFileModule(),
                new LineInFileModule(),
                new ReplaceModule(),
                new SlurpModule(),
                new StatModule(),
                new TempfileModule(),
                new TemplateModule(),
                new UnarchiveModule());
    }
}
