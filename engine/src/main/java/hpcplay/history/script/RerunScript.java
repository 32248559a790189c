package hpcplay.history.script;

import hpcplay.history.Invocation;
import hpcplay.history.Summary;
import hpcplay.transport.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The script that repeats a run with its inventory, variables and flags. */
record RerunScript(Summary run, Path state) {
    String text() {
        Invocation call = run.invocation();
        List<Shell> lines = new ArrayList<>();
        lines.add(Shell.script("\nfind_hpcplay {} {}", call.version(), call.program()));
        for (Summary.Input input : run.inputs())
            lines.add(Shell.of("input", input.checksum().orElse("@" + input.modified()), input.path()));
        lines.add(Shell.of("choose_inputs", state.toString()));
        if (call.withholds()) lines.add(Shell.script("require_variables \"$@\""));
        if (!call.rolesPath().isEmpty()) lines.add(export("ANSIBLE_ROLES_PATH", rooted(call.rolesPath())));
        call.settings()
                .forEach((name, value) -> lines.add(export(
                        name,
                        name.equals("ANSIBLE_COLLECTIONS_PATH")
                                ? rooted(List.of(value.split(":")))
                                : Shell.script("{}", value))));
        lines.add(Shell.script(
                """

                # Paths among the arguments are made absolute, because the run starts in the folder that it had.
                playbook_given=''
                case ${1:--} in -*) ;; *) playbook_given=$(absolute "$1"); shift ;; esac
                for argument; do
                  shift
                  case $argument in @*) set -- "$@" "@$(absolute "${argument#@}")" ;; *) set -- "$@" "$argument" ;; esac
                done
                if [ -n "$playbook_given" ]; then set -- "$playbook_given" "$@"; else set -- {} "$@"; fi
                cd {} 2>/dev/null || cd / || exit""", call.playbooks().stream().map(RerunScript::rooted).toList(), call.directory()));
        Shell command = Shell.script("run_hpcplay play");
        for (Invocation.Option option : call.repeatable()) command = Shell.script("{} \\\n  {}", command, word(option));
        lines.add(Shell.script("{} \\\n  \"$@\"", command));
        return "#!/bin/sh\n# Repeats run " + run.id() + " (script format 1).\n" + Resources.text("rerun.sh")
                + Shell.lines(lines).body() + "\n";
    }

    private static Shell word(Invocation.Option option) {
        return switch (option.operand()) {
            case INPUT -> Shell.script("{}{}", option.name() + "=", rooted(option.value()));
            case AT_INPUT -> Shell.script("{}{}", option.name() + "=@", rooted(option.value()));
            case NONE, TEXT, WITHHELD -> Shell.script("{}", option.word());
        };
    }

    private static Shell export(String name, Shell value) {
        return Shell.script("export {}={}", name, value);
    }

    private static Shell rooted(List<String> folders) {
        return folders.stream()
                .map(RerunScript::rooted)
                .reduce((left, right) -> Shell.script("{}:{}", left, right))
                .orElseThrow();
    }

    private static Shell rooted(String path) {
        return Shell.script("\"$root\"{}", path);
    }
}
