package hpcplay.run;

import hpcplay.module.Modules;
import hpcplay.playbook.Loader;
import hpcplay.transport.Connections;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/** What every part of one run works with. */
record Services(
        RunOptions options,
        Loader loader,
        Modules modules,
        Connections connections,
        Hosts hosts,
        ExecutorService threads,
        Consumer<Event> events) {}
