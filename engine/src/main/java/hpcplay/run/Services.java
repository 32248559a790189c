package hpcplay.run;

import hpcplay.module.Modules;
import hpcplay.playbook.Loader;
import hpcplay.transport.Connections;
import hpcplay.transport.Prompt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** What every part of one run works with. */
record Services(
        RunOptions options,
        Loader loader,
        Modules modules,
        Connections connections,
        Prompt prompt,
        Hosts hosts,
        ExecutorService threads,
        Journal journal,
        Memory memory,
        Arrears arrears,
        AbsentFacts absentFacts,
        RunLocks locks,
        Vigil vigil,
        Interruption interruption,
        AtomicInteger turns,
        Consumer<Event> events) {
    Services with(Journal other) {
        return new Services(
                options,
                loader,
                modules,
                connections,
                prompt,
                hosts,
                threads,
                other,
                memory,
                arrears,
                absentFacts,
                locks,
                vigil,
                interruption,
                turns,
                events);
    }
}
