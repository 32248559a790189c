package hpcplay.run;

import hpcplay.host.facts.Facts;
import hpcplay.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For a command that has no playbook to keep its notes beside, and no handlers. */
public final class NoMemory implements Memory {
    @Override
    public String nameOf(Path playbook) {
        return playbook.toString();
    }

    @Override
    public List<Debt> debts() {
        return List.of();
    }

    @Override
    public void owe(Debt debt) {}

    @Override
    public void forget(Debt debt) {}

    @Override
    public Path placeOfDebts() {
        return Path.of("");
    }

    @Override
    public Optional<Facts> facts(HostId host) {
        return Optional.empty();
    }

    @Override
    public void remember(HostId host, Map<String, Value> facts) {}
}
