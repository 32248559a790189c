package hpcplay.run;

import hpcplay.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a run leaves for later ones. Threads may share it. */
public interface Memory {
    /** A host. The address tells apart namesakes from two inventories. */
    record HostId(String name, String address) {}

    /**
     * A notification whose handlers have yet to run.
     *
     * @param playbook as {@link #nameOf} gives it
     * @param task the title of the task that notified
     */
    record Debt(String playbook, String play, HostId host, String task, String notification) {}

    record Facts(Map<String, Value> values, Instant gathered) {}

    /** A name for the playbook that stays the same when its project is moved. */
    String nameOf(Path playbook);

    List<Debt> debts();

    /** Returns only when the debt would outlive this process. */
    void owe(Debt debt);

    void forget(Debt debt);

    /** Where an operator can see debts, and remove them. */
    Path placeOfDebts();

    Optional<Facts> facts(HostId host);

    /** Adds these facts to those that are known of the host. */
    void remember(HostId host, Map<String, Value> facts);
}
