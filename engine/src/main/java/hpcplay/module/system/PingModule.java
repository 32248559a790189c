package hpcplay.module.system;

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

/** Shows that a host can be reached and runs commands. */
public final class PingModule implements TaskModule {
    private static final Parameter<String> DATA =
            Parameter.text("data", "What to answer; 'crash' fails the task.").orElse("pong");
    private static final ModuleSpec SPEC = ModuleSpec.of("ping", "Shows that a host runs commands.", DATA);

    private record Echo() implements Observation<Boolean> {
        @Override
        public Shell script() {
            return Shell.of("echo", "pong");
        }

        @Override
        public Boolean parse(Reply reply) {
            return reply.stdout().equals("pong\n");
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        if (!context.host().observe(new Echo())) throw new HostFailure("the host's shell did not answer as it should");
        if (arguments.get(DATA).equals("crash")) throw new HostFailure("failed as asked by data=crash");
        return Step.done(Result.ok().with("ping", arguments.get(DATA)));
    }
}
