package hpcplay.run;

import hpcplay.host.Change;
import hpcplay.host.Difference;
import hpcplay.host.Host;
import hpcplay.host.Machine;
import hpcplay.host.Outcome;
import hpcplay.transport.Account;
import hpcplay.transport.Target;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Is told of each change before it is made. Threads may share it. */
public interface Journal {
    /** For a dry run that saves nothing. */
    Journal NONE = new Journal() {
        @Override
        public Outcome apply(Intent intent, Host host, Function<Change, Outcome> machine) {
            return machine.apply(intent.change());
        }

        @Override
        public void ended(TaskReport report) {}
    };

    /** Where a change is made. */
    record Site(String host, Target target, Account account) {}

    /** How much of a change must stay out of a record. */
    enum Secret {
        NOTHING,
        /** The file's content, or the command's standard input. */
        INPUT,
        /** Also its script. */
        ALL
    }

    /**
     * A change that is about to be made.
     *
     * @param owner the host whose task it is, which differs from the site's if it is delegated
     * @param differences already free of secrets
     */
    record Intent(
            Turn turn,
            String owner,
            Site site,
            Change change,
            List<Difference> differences,
            Map<String, Value> environment,
            Secret secret) {}

    /** Notes the change, has the machine make it, and notes how that ended. */
    Outcome apply(Intent intent, Host host, Function<Change, Outcome> machine);

    /** The same for changes that make a {@link hpcplay.host.FileBatch}. It gives the last outcome. */
    default Outcome applyTogether(List<Intent> intents, Machine machine) {
        return intents.stream()
                .map(intent -> apply(intent, machine, machine::apply))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** Whether the first change at this site will ask for the host's {@link hpcplay.host.Identity}. */
    default boolean needsIdentity(Site site) {
        return false;
    }

    void ended(TaskReport report);
}
