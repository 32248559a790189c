package hpcplay.module.settings;

import hpcplay.host.HostFailure;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** Runs the host's own programs. */
final class Tools {

    private Tools() {}

    /** A simple command, with its output in English, and found also by an account whose PATH lacks sbin. */
    static Shell run(String program, String... arguments) {
        return Shell.script("LC_ALL=C PATH=\"$PATH:/usr/sbin:/sbin\" {}", Shell.of(program, arguments));
    }

    /** What a program printed. It must be there, and must have succeeded. */
    static String output(Reply reply, String program, String packageName) {
        if (reply.lacksProgram()) throw missing(program, packageName);
        if (!reply.succeeded()) throw new HostFailure(program + " failed: " + reply.complaint());
        return reply.stdout();
    }

    static HostFailure missing(String program, String packageName) {
        return HostFailure.missing("the program " + program + " is missing; install " + packageName);
    }
}
