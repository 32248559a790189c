package hpcplay.module.hpc;

import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;

/** Returns {@code differ}: whether this host has a slurm.conf whose nodes, or their generic resources, are others. */
public final class NodeChangeModule implements TaskModule {
    private static final Parameter<String> WANTED =
            Parameter.text("wanted", "The text of the new slurm.conf.").required();

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of("slurm_node_change", "Tell whether a new slurm.conf changes the nodes.", WANTED);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    /** No package brings a slurm.conf. */
    @Override
    public boolean doubtsWhatIsMissing() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        NodeTable wanted = NodeTable.parse(arguments.get(WANTED));
        boolean differ = DaemonNeedModule.text(
                        context.host(), HostPath.written("/etc/slurm/slurm.conf", context.host()))
                .map(NodeTable::parse)
                .filter(present -> !present.nodes().isEmpty())
                .filter(present -> !present.sameNames(wanted) || !present.sameGres(wanted))
                .isPresent();
        return Step.done(Result.ok().with("differ", differ));
    }
}
