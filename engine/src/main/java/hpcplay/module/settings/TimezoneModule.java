package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.MakeLink;
import hpcplay.host.Observation;
import hpcplay.host.file.FileStatus;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.system.Parameters;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets the time zone, and whether the hardware clock keeps UTC or local time. */
public final class TimezoneModule implements TaskModule {
    private static final String ZONES = "/usr/share/zoneinfo/";
    private static final PathQuery LOCALTIME = PathQuery.status(HostPath.of("/etc/localtime"));
    private static final HostPath DEBIAN_FILE = HostPath.of("/etc/timezone");
    private static final HostPath ADJTIME = HostPath.of("/etc/adjtime");

    private static final Parameter<String> NAME =
            Parameters.matching("name", "The time zone.", "a zone such as Europe/Berlin", "\\w[\\w+-]*(/\\w[\\w+-]*)*");
    private static final Parameter<Boolean> LOCAL_CLOCK = Parameter.choice(
                    "hwclock", Map.of("local", true, "UTC", false), "The time that the hardware clock keeps.")
            .aliases("rtc");
    private static final ModuleSpec SPEC = ModuleSpec.of("timezone", "Sets the time zone.", NAME, LOCAL_CLOCK);

    record Clock(String zone, boolean local) {}

    /** Empty where systemd does not answer. */
    record Timedatectl() implements Observation<Optional<Clock>> {
        private static final Pattern ZONE = Pattern.compile("Time ?zone: *(\\S*)");

        @Override
        public Shell script() {
            return Tools.run("timedatectl", "status");
        }

        @Override
        public Optional<Clock> parse(Reply reply) {
            Matcher zone = ZONE.matcher(reply.stdout());
            if (!reply.succeeded() || !zone.find()) return Optional.empty();
            return Optional.of(new Clock(zone.group(1), reply.stdout().contains("RTC in local TZ: yes")));
        }
    }

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Optional<String> zone = arguments.find(NAME);
        Optional<Boolean> local = arguments.find(LOCAL_CLOCK);
        if (zone.isEmpty() && local.isEmpty()) throw new HostFailure("timezone needs 'name' or 'hwclock'");
        Host host = context.host();
        host.prefetch(List.of(new Timedatectl(), LOCALTIME, zoneFile(zone.orElse("UTC"))));
        if (zone.isPresent() && !host.observe(zoneFile(zone.get())).followed().is(FileStatus.Kind.FILE)) {
            throw HostFailure.missing("the time zone " + zone.get() + " is not available; check its name against "
                    + ZONES + ", or install tzdata");
        }

        Plan plan = new Plan(arguments, host);
        Clock now = host.observe(new Timedatectl()).orElse(null);
        if (now == null) {
            zone.ifPresent(name -> linkZone(name, plan, host));
            local.ifPresent(wanted -> adjustClock(wanted, plan));
        } else {
            Clock wanted = new Clock(zone.orElse(now.zone()), local.orElse(now.local()));
            if (!wanted.zone().equals(now.zone())) plan.run(setZone(now.zone(), wanted, host));
            if (wanted.local() != now.local()) {
                plan.run(clockChange(wanted.local(), TimezoneModule::setLocalClock)
                        .causing(new Timedatectl(), Optional.of(wanted)));
            }
        }
        return plan.finish(Result.ok());
    }

    private static Command setZone(String old, Clock wanted, Host host) {
        Command command = Command.of(Command.Kind.BOUNDED, Shell.of("timedatectl", "set-timezone", wanted.zone()))
                .causing(new Timedatectl(), Optional.of(wanted))
                .causing(new MakeLink(host.observe(LOCALTIME), ".." + ZONES + wanted.zone(), true))
                .doneIf(Shell.script("{} | grep -qF {}", new Timedatectl().script(), "zone: " + wanted.zone() + " "))
                .described("time zone", old + " -> " + wanted.zone());
        // systemd has no name for a zone that was copied to /etc/localtime.
        if (old.isEmpty() || old.equals("n/a")) return command;
        return command.undoneBy(Shell.of("timedatectl", "set-timezone", old), "back to " + old);
    }

    private static Shell setLocalClock(boolean local) {
        return Shell.of("timedatectl", "set-local-rtc", local ? "yes" : "no");
    }

    private static void linkZone(String zone, Plan plan, Host host) {
        PathState link = host.observe(LOCALTIME);
        if (link.link().filter(found -> found.target().endsWith(ZONES + zone)).isEmpty()) {
            plan.add(new MakeLink(link, ZONES + zone, true));
        }
        if (plan.file(DEBIAN_FILE).exists()) plan.write(DEBIAN_FILE, zone + "\n");
    }

    private static void adjustClock(boolean local, Plan plan) {
        if (plan.text(ADJTIME).lines().anyMatch("LOCAL"::equals) == local) return;
        plan.run(clockChange(local, wanted -> Shell.script("""
                        PATH=$PATH:/usr/sbin:/sbin
                        command -v hwclock >/dev/null || { echo 'hwclock is missing; install util-linux or util-linux-extra' >&2; exit 1; }
                        hwclock --systohc {}""", wanted ? "--localtime" : "--utc")));
    }

    private static Command clockChange(boolean local, Function<Boolean, Shell> set) {
        return Command.of(Command.Kind.BOUNDED, set.apply(local))
                .undoneBy(set.apply(!local), "back to " + word(!local))
                .described("hardware clock", word(!local) + " -> " + word(local));
    }

    private static String word(boolean local) {
        return local ? "local" : "UTC";
    }

    private static PathQuery zoneFile(String zone) {
        return PathQuery.status(HostPath.of(ZONES + zone));
    }
}
