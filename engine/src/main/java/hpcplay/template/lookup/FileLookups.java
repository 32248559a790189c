package hpcplay.template.lookup;

import hpcplay.source.Vault;
import hpcplay.template.RenderOptions;
import hpcplay.template.SearchPath;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Call;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Wildcards;
import hpcplay.value.LosslessText;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lookups that find and read files on the machine that runs hpcplay. What they read is inert. */
final class FileLookups {
    private static final String TEMPLATE_OPTIONS = "template_vars convert_data jinja2_native **";

    private FileLookups() {}

    static void addTo(Library lookups) {
        lookups.add(
                "file",
                "lstrip rstrip",
                call -> call.items().stream()
                        .map(name -> content(call.str(name), call))
                        .toList());
        lookups.add(
                "template",
                TEMPLATE_OPTIONS,
                call -> call.items().stream()
                        .map(name -> render(call.str(name), call))
                        .toList());
        lookups.add(
                "fileglob",
                call -> call.items().stream()
                        .flatMap(pattern -> glob(call.text(pattern), call).stream())
                        .toList());
        lookups.add(
                "unvault",
                call -> call.items().stream()
                        .map(name -> LosslessText.decode(decrypted(locate("files", call.str(name), call), call)))
                        .toList());
        lookups.add("first_found", "files paths skip", FirstFound::find);
    }

    static Path locate(String subfolder, String name, Call call) {
        Budget.spend(Work.FILE, 1);
        SearchPath searchPath = call.environment().searchPath();
        return searchPath
                .find(subfolder, name)
                .orElseThrow(() ->
                        new Problem("cannot find '" + name + "'; tried " + searchPath.candidates(subfolder, name)));
    }

    /** The file's text. If the file is encrypted, the call's result becomes secret. */
    static String text(Path file, Call call) {
        String text = call.environment().searchPath().vault().read(file);
        if (Vault.isEncrypted(file)) call.readSecret();
        return text;
    }

    /** The same for its bytes. */
    private static byte[] decrypted(Path file, Call call) {
        if (!Vault.isEncrypted(file)) return bytes(file);
        byte[] plain = call.environment().searchPath().vault().decrypt(file);
        call.readSecret();
        return plain;
    }

    private static String content(String name, Call call) {
        String text = LosslessText.decode(decrypted(locate("files", name, call), call));
        if (call.flag("lstrip", false)) text = text.stripLeading();
        return call.flag("rstrip", true) ? text.stripTrailing() : text;
    }

    static byte[] bytes(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            byte[] bytes = input.readNBytes(Limits.MAX_CHARACTERS + 1);
            Budget.spend(Work.CHARACTER_READ, Limits.characters(bytes.length));
            return bytes;
        } catch (IOException e) {
            throw new Problem("cannot read " + file + "; it must be a file that you may read");
        }
    }

    private static Value render(String name, Call call) {
        Map<String, Value> settings = new Dict(call.entries(call.plain(Dict.of(call.keywords())))).fields();
        Map<String, Value> variables =
                new Dict(call.entries(call.option("template_vars").orElse(Dict.EMPTY))).fields();
        variables.replaceAll((key, value) -> call.mark(value));
        return call.environment()
                .render(locate("templates", name, call), RenderOptions.DEFAULT.with(settings), variables);
    }

    /** Only the last part of the pattern may have wildcards. The first folder with a match wins. */
    private static List<String> glob(String pattern, Call call) {
        int slash = pattern.lastIndexOf('/') + 1;
        String names = pattern.substring(slash);
        return call.environment().searchPath().candidates("files", pattern.substring(0, slash)).stream()
                .filter(Files::isDirectory)
                .map(folder -> Wildcards.in(folder, names).stream()
                        .filter(Files::isRegularFile)
                        .map(file -> file.toAbsolutePath().toString())
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
