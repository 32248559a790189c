package hpcplay.host.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.GroupEntry;
import hpcplay.host.system.UserEntry;
import java.util.Optional;
import java.util.function.Function;

/** The attributes that a task asks for. What it leaves out stays as it is. {@link #applyTo} leaves out the markings. */
public record WantedAttributes(
        Optional<String> owner,
        Optional<String> group,
        Optional<ModeRule> mode,
        Optional<String> selinuxType,
        Markings markings) {
    public static final WantedAttributes NONE =
            new WantedAttributes(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public WantedAttributes(
            Optional<String> owner, Optional<String> group, Optional<ModeRule> mode, Optional<String> selinuxType) {
        this(owner, group, mode, selinuxType, Markings.NONE);
    }

    public WantedAttributes withMode(Optional<ModeRule> other) {
        return new WantedAttributes(owner, group, other, selinuxType, markings);
    }

    /** The result equals the present attributes if they will do. Only an account that differs is looked up. */
    public Attributes applyTo(Attributes present, FileStatus.Kind kind, int umask, Host host) {
        Principal newOwner = choose(
                "user",
                owner,
                present.owner(),
                name -> host.observe(new UserEntry(name)).map(found -> new Principal(found.name(), found.uid())));
        Principal newGroup = choose(
                "group",
                group,
                present.group(),
                name -> host.observe(new GroupEntry(name)).map(found -> new Principal(found.name(), found.gid())));
        Attributes owned = new Attributes(
                newOwner,
                newGroup,
                present.mode(),
                present.selinuxType().map(type -> SelinuxLabel.canChange(type) ? selinuxType.orElse(type) : type));
        if (kind == FileStatus.Kind.LINK) return owned;
        boolean directory = kind == FileStatus.Kind.DIRECTORY;
        Mode start = directory || owned.sameOwnership(present)
                ? present.mode()
                : present.mode().afterChown();
        return owned.with(
                mode.map(rule -> rule.applyTo(start, directory, umask)).orElse(start));
    }

    private static Principal choose(
            String noun, Optional<String> wanted, Principal present, Function<String, Optional<Principal>> lookup) {
        if (wanted.isEmpty() || present.isCalled(wanted.get())) return present;
        String name = wanted.get();
        Principal found = lookup.apply(name).orElseGet(() -> {
            if (name.matches("\\d{1,10}")) return Principal.observed(name, name);
            throw HostFailure.missing("there is no " + noun + " '" + name + "' on this host; create it first");
        });
        return found.isSame(present) ? present : found;
    }
}
