package hpcplay.module.mount;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a file system on a device that has none, grows it, or wipes it. */
public final class FilesystemModule implements TaskModule {
    private enum State {
        PRESENT,
        ABSENT
    }

    private static final Parameter<String> DEV =
            Parameter.text("dev", "The device or image file.").aliases("device").required();
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "Absent wipes the signatures of any file system.")
            .orElse(State.PRESENT);
    private static final Parameter<FilesystemType> FSTYPE = Parameter.choice(
                    "fstype", FilesystemType.class, "The file system's type.")
            .aliases("type");
    private static final Parameter<String> OPTS =
            Parameter.text("opts", "Options for mkfs, split at spaces.").orElse("");
    private static final Parameter<Boolean> FORCE = Parameter.bool(
                    "force", "Make it over any file system, on every run. The data are lost.")
            .orElse(false);
    private static final Parameter<Boolean> RESIZE = Parameter.bool(
                    "resizefs", "Grow it to fill the device: ext, xfs, btrfs and lvm.")
            .orElse(false);
    private static final Parameter<String> UUID =
            Parameter.text("uuid", "Its UUID, or the tool's word for a new one: ext, xfs and a new lvm.");
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "filesystem", "Makes, grows or wipes a file system.", DEV, STATE, FSTYPE, OPTS, FORCE, RESIZE, UUID)
            .atMostOneOf(RESIZE, UUID);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        boolean present = arguments.get(STATE) == State.PRESENT;
        if (present && arguments.find(FSTYPE).isEmpty())
            throw new HostFailure("filesystem needs 'fstype' when 'state' is present");
        Signature signature = new Signature(HostPath.written(arguments.get(DEV), host));
        Optional<Signature.Found> found = host.observe(signature);
        if (found.isEmpty()) {
            String message = "Device " + signature.device() + " not found.";
            if (present) throw HostFailure.missing(message);
            return Step.done(Result.ok().with("msg", message));
        }
        Device device = new Device(signature, found.get(), host);
        return present ? keep(device, arguments) : Step.converge(device.wiping(), Result.ok());
    }

    private static Step keep(Device device, Arguments arguments) {
        FilesystemType type = arguments.get(FSTYPE);
        String held = device.found().type();
        Optional<String> uuid = arguments.find(UUID).filter(text -> !text.isEmpty());
        if (uuid.isPresent() && !type.isExt() && type != FilesystemType.XFS && type != FilesystemType.LVM)
            throw new HostFailure(
                    "the UUID of " + type.signature() + " cannot be set; try mkfs's own option in 'opts'");
        if (type.matches(held)) {
            if (arguments.get(RESIZE)) return device.grow(type);
            if (uuid.isPresent()) return Step.converge(device.renaming(type, uuid.get()), Result.ok());
            if (!arguments.get(FORCE)) return Step.done(Result.ok());
        } else if (!held.isEmpty() && !arguments.get(FORCE)) {
            throw new HostFailure("'%s' is already used as %s; 'force: true' overwrites it, and its data are lost"
                    .formatted(device.path(), held));
        }
        List<String> options = Stream.of(arguments.get(OPTS).split("\\s+"))
                .filter(word -> !word.isEmpty())
                .toList();
        return Step.converge(List.of(device.making(type, options, uuid)), Result.ok());
    }

    private record Device(Signature signature, Signature.Found found, Host host) {
        Command making(FilesystemType type, List<String> options, Optional<String> uuid) {
            Shell make = type.maker().on(host).args(type.force()).args(options);
            if (uuid.isPresent() && type.isExt() && !options.contains("-U"))
                make = make.arg("-U").arg(uuid.get());
            if (uuid.isPresent()
                    && type == FilesystemType.LVM
                    && !options.contains("-u")
                    && !options.contains("--uuid")) make = make.args(List.of("--uuid", uuid.get(), "--norestorefile"));
            make = make.arg(path());
            if (uuid.isPresent() && type == FilesystemType.XFS)
                make = Shell.all(List.of(make, settingUuid(type, uuid.get())));
            Command command = Command.of(Command.Kind.BOUNDED, signature.onlyOver(found, make))
                    .causing(signature, Optional.of(new Signature.Found(type.signature(), "", uuid.orElse(""))))
                    .causing(new Extent(path(), type), Extent.Found.FULL)
                    .described(subject(), "make " + type.signature() + loss());
            return type.matches(found.type()) ? command : command.doneIf(signature.startsWith(type.signature() + ":"));
        }

        List<Command> wiping() {
            if (found.type().isEmpty()) return List.of();
            Shell wipe = new Tool("wipefs", "util-linux").on(host).arg("--all").arg(path());
            return List.of(Command.of(Command.Kind.BOUNDED, signature.onlyOver(found, wipe))
                    .doneIf(signature.startsWith(":"))
                    .causing(signature, Optional.of(Signature.Found.BLANK))
                    .described(subject(), "wipe" + loss()));
        }

        List<Command> renaming(FilesystemType type, String uuid) {
            if (uuid.equalsIgnoreCase(found.uuid())) return List.of();
            if (type == FilesystemType.LVM && !uuid.equals("random"))
                throw new HostFailure("a physical volume that exists can get only 'uuid: random'");
            Command command = Command.of(Command.Kind.BOUNDED, signature.onlyOver(found, settingUuid(type, uuid)))
                    .causing(signature, Optional.of(new Signature.Found(found.type(), found.table(), uuid)))
                    .described(subject(), "UUID " + found.uuid() + " -> " + uuid);
            boolean undoable = type != FilesystemType.LVM && !found.uuid().isEmpty();
            if (!undoable) return List.of(command);
            Shell inverse = Shell.script(
                    "! {} || {}", signature.startsWith(found.type() + ":"), settingUuid(type, found.uuid()));
            return List.of(command.undoneBy(inverse, "restore its UUID"));
        }

        /** A tool may find the rest too small to use, so the size afterwards tells whether anything changed. */
        Step grow(FilesystemType type) {
            if (!Extent.canGrow(type))
                throw new HostFailure(
                        "'resizefs' is for ext, xfs, btrfs and lvm; grow " + type.signature() + " by a command");
            Extent extent = new Extent(path(), type);
            Extent.Found before = host.observe(extent);
            if (before.isFull())
                return Step.done(
                        Result.ok().with("msg", type.signature() + " filesystem is using the whole device " + path()));
            Command command = Command.of(Command.Kind.BOUNDED, extent.growing(before, host))
                    .causing(extent, Extent.Found.FULL)
                    .described(subject(), "grow from %d to %d bytes".formatted(before.size(), before.room()));
            return new Step.Apply(
                    List.of(command),
                    outcomes ->
                            Step.done(Result.ok().changed(host.observe(extent).size() != before.size())));
        }

        HostPath path() {
            return signature.device();
        }

        private Shell settingUuid(FilesystemType type, String uuid) {
            if (type == FilesystemType.LVM)
                return type.tool("pvchange").on(host).arg("--uuid").arg(path());
            return type.tool(type.isExt() ? "tune2fs" : "xfs_admin").on(host).args(List.of("-U", uuid, path()));
        }

        private String loss() {
            if (!found.type().isEmpty()) return ", losing its " + found.type();
            return found.table().isEmpty() ? "" : ", losing its " + found.table() + " partition table";
        }

        private String subject() {
            return "device " + path();
        }
    }
}
