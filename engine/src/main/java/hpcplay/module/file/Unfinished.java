package hpcplay.module.file;

import hpcplay.host.Command;
import hpcplay.host.Observation;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.module.api.Step;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** The mark that an archive is being unpacked. While it is there, neither its members nor {@code creates} prove anything. */
record Unfinished(HostPath mark) implements Observation<Boolean> {
    static Unfinished of(HostPath directory, Optional<HostPath> creates) {
        String sum = Content.of(creates.map(HostPath::toString).orElse(""))
                .checksum()
                .orElseThrow();
        return new Unfinished(directory.resolve(".hpcplay-unfinished." + sum.substring(0, 12)));
    }

    @Override
    public Shell script() {
        return Shell.script("[ -d {} ]", mark);
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }

    /** The step and all that follow it, and then the removal of the mark. */
    Step removedAfter(Step step) {
        if (step instanceof Step.Apply apply)
            return new Step.Apply(apply.changes(), apply.next().andThen(this::removedAfter));
        Command removal = Command.of(Command.Kind.BOUNDED, Shell.of("rm", "-df").operands(Passage.ENTRY))
                .precededBy(Passage.to(mark))
                .described(mark.parent().toString(), "archive complete");
        return Step.converge(List.of(removal), ((Step.Done) step).result());
    }
}
