package hpcplay.module.command;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Runs text as {@code ssh} would. Playbooks use it where Ansible has no Python yet. */
public final class RawModule implements TaskModule {
    private static final Parameter<String> TEXT = Execution.FREE_FORM.required();
    private static final Parameter<String> EXECUTABLE =
            Parameter.text("executable", "The shell, if not the login shell or, with become, /bin/sh.");
    private static final ModuleSpec SPEC = ModuleSpec.of("raw", "Runs text through the login shell.", TEXT, EXECUTABLE);

    /** The shell that sshd gives a command to, or /bin/sh where sudo or a local connection comes in between. */
    private record LoginShell() implements Observation<String> {
        @Override
        public Shell script() {
            return Shell.script("[ -z \"${SSH_CONNECTION:-}\" ] || [ -n \"${SUDO_USER:-}\" ] || printenv SHELL");
        }

        @Override
        public String parse(Reply reply) {
            return reply.stdout().isBlank() ? "/bin/sh" : reply.stdout().strip();
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String text = arguments.get(TEXT);
        if (text.isBlank()) throw new HostFailure("no command given");
        Shell shell = arguments
                .find(EXECUTABLE)
                .filter(name -> !name.isEmpty())
                .map(name -> Shell.script("/bin/sh -c {} sh", name + " \"$@\""))
                .orElseGet(() -> Shell.of(context.host().observe(new LoginShell())));
        Command command = Command.of(Command.Kind.ARBITRARY, shell.arg("-c").arg(text))
                .described("command", Execution.shown(arguments, text));
        return new Verdict(Result.ok(), "", "", false).of(command, false);
    }
}
