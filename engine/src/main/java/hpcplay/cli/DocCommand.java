package hpcplay.cli;

import hpcplay.module.ModuleHelp;
import hpcplay.module.Modules;
import hpcplay.module.api.ModuleSpec;
import hpcplay.report.Colour;
import hpcplay.report.Page;
import hpcplay.source.Spelling;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "doc", description = "Shows a module's parameters or a bundled role's variables, with an example.")
final class DocCommand implements Callable<Integer> {
    /** What completion offers. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.concat(
                            ModuleHelp.all().stream()
                                    .map(module -> module.spec().name()),
                            BundledRole.all().stream().map(BundledRole::name))
                    .distinct()
                    .iterator();
        }
    }

    private final Surroundings surroundings;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "A module, a role, or a role's variable. Without it, modules and roles are listed.")
    private @Nullable String name;

    DocCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() {
        Page page = surroundings.page();
        if (name == null) list(page);
        else show(name, page);
        return ExitCode.OK;
    }

    private static void list(Page page) {
        page.text(0, Colour.BOLD, "Modules");
        ModuleHelp.all()
                .forEach(
                        module -> page.entry(module.spec().name(), module.spec().summary()));
        page.heading("Roles");
        BundledRole.all().forEach(role -> page.entry(role.name(), role.summary()));
    }

    /** A module and a role may share a name, and then both are shown. */
    private static void show(String written, Page page) {
        String name = written.toLowerCase(Locale.ROOT);
        Optional<String> shortName = new Modules().find(name).map(ModuleSpec::name);
        Optional<ModuleHelp> module = ModuleHelp.all().stream()
                .filter(help -> shortName.equals(Optional.of(help.spec().name())))
                .findFirst();
        List<BundledRole> roles = BundledRole.all().stream()
                .filter(role -> role.name().equals(name) || role.variables().contains(name))
                .toList();
        if (module.isEmpty() && roles.isEmpty()) throw unknown(written);
        module.ifPresent(help -> print(help, page));
        for (BundledRole role : roles) {
            if (module.isPresent() || !role.equals(roles.get(0))) page.blankLine();
            print(role, page);
        }
    }

    private static UsageException unknown(String name) {
        List<String> names = new ArrayList<>();
        new Names().forEach(names::add);
        BundledRole.all().forEach(role -> names.addAll(role.variables()));
        String suggestion = Spelling.suggestion(name.substring(name.lastIndexOf('.') + 1), names);
        return new UsageException("there is no module, role or variable '" + name + "'"
                + (suggestion.isEmpty() ? "; 'hpcplay doc' lists them" : suggestion));
    }

    private static void print(ModuleHelp module, Page page) {
        page.text(0, Colour.BOLD, "Module " + module.spec().name());
        page.paragraph(2, module.description());
        if (!module.rows().isEmpty()) page.heading("Parameters");
        for (ModuleHelp.Row row : module.rows()) {
            String fallback = row.fallback().startsWith("`") ? "default " + row.fallback() : row.fallback();
            page.text(2, Colour.CYAN, (row.names() + (fallback.isEmpty() ? "" : ": " + fallback)).replace("`", ""));
            page.paragraph(6, row.meaning());
        }
        page.heading("Example");
        printYaml(module.example(), page);
    }

    private static void print(BundledRole role, Page page) {
        page.text(0, Colour.BOLD, "Role " + role.name());
        page.paragraph(2, role.summary());
        if (role.variables().isEmpty()) {
            page.paragraph(2, "It has no variables of its own to set.");
            return;
        }
        page.heading("Variables and their defaults");
        printYaml(role.defaults(), page);
        page.heading("Example for group_vars/all.yml");
        printYaml(role.example(), page);
    }

    private static void printYaml(String text, Page page) {
        text.lines()
                .forEach(line -> page.verbatim(2, line.matches("\\w+:.*") ? Colour.CYAN : Colour.PLAIN, line + "\n"));
    }
}
