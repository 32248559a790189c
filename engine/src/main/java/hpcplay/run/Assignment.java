package hpcplay.run;

import hpcplay.playbook.Task;

/** A task's turn on one host, with all that running it takes. It is rescued if a block around it catches failures. */
record Assignment(Services services, Precedence precedence, Task task, Turn turn, HostState host, boolean rescued) {}
