package hpcplay.module.hpc.storage;

import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Looks at one host's shares, and sets its variable {@code shared_storage_node}. It never waits for a dead server. */
public final class ShareSurveyModule implements TaskModule {
    private static final Parameter<String> NAME =
            Parameter.text("name", "The host's name in the inventory.").required();
    private static final Parameter<Value> SHARES = Parameter.any(
                    "cluster_shares", "The shares, as the user wrote them.")
            .orElse(Values.from(List.of()));
    private static final Parameter<String> SERVER =
            Parameter.text("server", "The storage host, if there is one.").orElse("");
    private static final Parameter<String> SERVER_ADDRESS = Parameter.text(
                    "server_address", "Its address for NFS, if a run has reached it.")
            .orElse("");
    private static final Parameter<String> EXPORTS_FILE =
            Parameter.text("exports_file", "Where hpcplay's exports are.").required();
    private static final Parameter<Map<String, Value>> CLIENTS = Fields.mapping(
                    "clients", "The packages that each type of file system needs.")
            .required();
    private static final Parameter<Map<String, Value>> MODES =
            Fields.mapping("modes", "The modes of new folders, by path.").required();
    private static final Parameter<Boolean> MOVING = Parameter.bool(
                    "moving", "Whether data that a mount would hide is about to be moved.")
            .orElse(false);

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "share_survey",
                "See how the shared file systems stand on a host.",
                NAME,
                SHARES,
                SERVER,
                SERVER_ADDRESS,
                EXPORTS_FILE,
                CLIENTS,
                MODES,
                MOVING);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<Share> shares = Share.parseAll(arguments.get(SHARES));
        Site site = new Site(
                arguments.get(NAME),
                arguments.get(SERVER),
                arguments.get(SERVER_ADDRESS),
                arguments.get(CLIENTS),
                arguments.get(MODES),
                arguments.get(MOVING));
        shares.stream().filter(Share::isExported).findFirst().ifPresent(share -> requireServer(share, site));
        HostState state = HostState.of(context.host(), shares, arguments.get(EXPORTS_FILE));
        Findings findings = new Findings();
        List<Value> inspected = shares.stream()
                .map(share -> new ShareOnHost(share, site, state).inspect(findings))
                .toList();
        Value node = Fields.of(
                "name", site.host(),
                "account", state.account().value(),
                "names", site.moving() ? state.names() : Map.of(),
                "can_serve", !state.isContainer() || state.kernelHas("nfsd"),
                "shares", inspected,
                "retired", retired(shares, site, state),
                "exports", state.exports(),
                "borrowed", borrowed(state),
                "problems", findings.problems(),
                "obstacles", findings.obstacles(),
                "warnings", findings.warnings());
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("shared_storage_node", node))));
    }

    private static void requireServer(Share share, Site site) {
        if (site.server().isEmpty()) {
            throw new HostFailure("cluster_shares: nothing exports " + share.path()
                    + ". Put a host in the group 'storage', or give the entry a 'source'.");
        }
        if (site.serverAddress().isEmpty()) {
            throw new HostFailure("No run has reached the storage host " + site.server()
                    + ", so its address is not known. Include it in the run.");
        }
    }

    /** The lines of earlier runs that this host no longer needs. */
    private static List<Value> retired(List<Share> shares, Site site, HostState state) {
        return state.fstab().entries().stream()
                .filter(line -> line.hasOption(Site.MARK))
                .map(line -> HostPath.of(line.path()))
                .filter(path -> shares.stream().noneMatch(share -> share.path().equals(path) && !site.serves(share)))
                .map(path -> Fields.of(
                        "path", path.toString(),
                        "mounted", state.mounts().at(path).isPresent(),
                        "holds_home", state.account().livesIn(path)))
                .toList();
    }

    /** For each NFS mount, the address that its server knows this host by. */
    private static Map<String, String> borrowed(HostState state) {
        Map<String, String> addresses = new TreeMap<>();
        state.mounts().mounts().stream()
                .filter(mount -> mount.source().endsWith(":" + mount.point()))
                .forEach(mount -> mount.option("clientaddr")
                        .ifPresent(address -> addresses.put(mount.point().toString(), address)));
        return addresses;
    }
}
