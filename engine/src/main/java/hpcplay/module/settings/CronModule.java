package hpcplay.module.settings;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Identity;
import hpcplay.host.Remove;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.ModeRule;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.WantedAttributes;
import hpcplay.host.system.UserEntry;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.file.FileParameters;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Keeps a job or a variable in an account's crontab, or in a file of /etc/cron.d. */
public final class CronModule implements TaskModule {
    private static final HostPath FOLDER = HostPath.of("/etc/cron.d");
    /** cron ignores a file that others can write, whatever the umask allows. */
    private static final WantedAttributes NEW_FILE = WantedAttributes.NONE.withMode(ModeRule.parse("0644"));

    private static final Parameter<String> FILE =
            Parameter.text("cron_file", "A file to edit instead of a crontab; a relative name is in /etc/cron.d.");
    private static final ModuleSpec SPEC = ModuleSpec.of("cron", "Keeps a job or a variable in a crontab.")
            .plus(CronRequest.PARAMETERS)
            .plus(List.of(FILE, FileParameters.BACKUP))
            .atMostOneOf(CronRequest.AFTER, CronRequest.BEFORE);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean editsAFile() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        return arguments
                .find(FILE)
                .filter(name -> !name.isEmpty())
                .map(name -> inFile(name, arguments, context.host()))
                .orElseGet(() -> inCrontab(arguments, context));
    }

    private static Step inCrontab(Arguments arguments, Context context) {
        Host host = context.host();
        CronRequest request = new CronRequest(arguments);
        String user =
                request.user().orElseGet(() -> host.observe(new Identity()).user());
        UserCrontab crontab = new UserCrontab(user);
        host.prefetch(List.of(crontab, new UserEntry(user)));
        if (request.present() && host.observe(new UserEntry(user)).isEmpty()) {
            throw HostFailure.missing("the user " + user + " does not exist; create it first");
        }
        Crontab before = host.observe(crontab);
        Crontab.Edit edit = request.edit(before, false);
        Result result = listing(before.with(edit));
        if (before.with(edit).equals(before)) return Step.done(result);

        Command command = crontab.edit(before, edit, context.hasSecret());
        if (!arguments.get(FileParameters.BACKUP)) return Step.converge(List.of(command), result);
        HostPath backup = HostPath.of("/tmp/crontab-" + UUID.randomUUID());
        return Step.converge(List.of(crontab.copyTo(backup), command), result.with("backup_file", backup.toString()));
    }

    private static Step inFile(String name, Arguments arguments, Host host) {
        HostPath path = FOLDER.resolve(HostPath.expand(name, host));
        if (path.equals(HostPath.of("/etc/crontab"))) {
            throw new HostFailure("cron does not edit /etc/crontab; give 'cron_file' a name for /etc/cron.d");
        }
        CronRequest request = new CronRequest(arguments);
        Plan plan = new Plan(arguments, host);
        String text = plan.text(path);
        Crontab before = Crontab.of(text);
        Crontab after = before.with(request.edit(before, true));
        Result result = listing(after).with("cron_file", name);
        if (!path.name().matches("[\\w-]+")) {
            result = result.directing(new Directive.Warn(
                    "Debian's cron ignores " + path + "; use only letters, digits, '_' and '-' in its name"));
        }
        if (after.equals(before) && (text.isEmpty() || text.endsWith("\n"))) return Step.done(result);

        PathState file = plan.file(path);
        if (after.text().isBlank() && after.jobs().size() < before.jobs().size()) {
            plan.add(new Remove(path, host.observe(PathQuery.status(path)).existing()));
            return plan.finish(result.with("state", "absent"));
        }
        if (path.parent().equals(FOLDER) && !file.parentExists()) throw Tools.missing("cron", "cron, or cronie");
        Optional<HostPath> backup = plan.write(path, after.text(), file.exists() ? WantedAttributes.NONE : NEW_FILE);
        return plan.finish(
                backup.isEmpty()
                        ? result
                        : result.with("backup_file", backup.get().toString()));
    }

    private static Result listing(Crontab crontab) {
        return Result.ok().with("jobs", crontab.jobs()).with("envs", crontab.variables());
    }
}
