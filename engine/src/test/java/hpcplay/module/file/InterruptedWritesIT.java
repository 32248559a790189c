package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcplay.cli.Project;
import hpcplay.host.LiveMachine;
import hpcplay.host.Machine;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.Payload;
import hpcplay.transport.TransportException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever stops a change, each file is wholly old or wholly new, and the next run finishes the job. */
@Tag("lab")
final class InterruptedWritesIT {
    private static final String START = """
            rm -rf /srv/w /root/.local; mkdir -p /srv/w/app/lib /srv/w/gone/deep /srv/parts; cd /srv/w
            for name in copied edited app/lib/b gone/deep/f ../parts/1; do echo old >$name; done; ln -s copied link""";

    private static final String UNPACK =
            "- unarchive: {src: app.tar, dest: /srv/w, creates: /srv/w/app/a, owner: alice, mode: 'u=rwX,go='}\n";

    private static final String TASKS = """
            - copy: {content: new, dest: /srv/w/copied, owner: bob, mode: "0640", validate: test -s %s}
            - lineinfile: {path: /srv/w/edited, line: new}
            - assemble: {src: /srv/parts, dest: /srv/w/joined}
            - file: {path: /srv/w/link, src: edited, state: link}
            - file: {path: /srv/w/gone, state: absent}
            """ + UNPACK;

    // Stands for a program, and at its call number /run/fuse kills the shells above it, which then cannot clean up.
    private static final String SABOTEUR = """
            cat >/usr/local/bin/saboteur <<'END'
            #!/bin/sh
            if read -r left 2>/dev/null </run/fuse && echo $((left - 1)) >/run/fuse && [ "$left" = 1 ]; then
              pid=$PPID doomed=''
              while read -r pid name state parent rest </proc/$pid/stat && [ "${name#(sshd}" = "$name" ]; do
                doomed="$doomed $pid" pid=$parent
              done
              kill -STOP $doomed; kill -KILL $doomed; exit 1
            fi
            exec "/usr/bin/${0##*/}" "$@"
            END
            chmod +x /usr/local/bin/saboteur""";

    private static FleetHost host;

    @BeforeAll
    static void up(@TempDir Path folder) {
        host = new FleetHost("interrupted-writes", folder);
        host.shell(SABOTEUR);
        host.project().write("app/a", "a").write("app/lib/b", "b").write("app/new/c", "c".repeat(200_000));
        host.project().program("tar", "-cf", "app.tar", "app").exited(0);
    }

    @AfterAll
    static void down() {
        host.close();
    }

    @BeforeEach
    void reset() {
        host.shell("rm -f /run/fuse; find /usr/local/bin -type l -delete\n" + START);
    }

    @Test
    void runsThatAreKilledAtARenameStillEndAsAnUndisturbedOne() {
        Outcomes outcomes = undisturbed();
        host.shell("ln -s saboteur /usr/local/bin/mv");

        int call = 1;
        while (isKilled(call, () -> outcomes.borneOut(host.play(TASKS).status() == 0))) {
            outcomes.assertNoFileIsTorn();
            call++;
        }
        assertThat(call).isGreaterThan(3);
        outcomes.assertFinished();
    }

    @Test
    void anArchiveWhoseCreatesIsThereAlreadyIsFinished() {
        host.shell("ln -s saboteur /usr/local/bin/chown");
        // The first call is for the files, before any is in place.
        assertThat(isKilled(3, () -> host.play(UNPACK).status() == 0)).isTrue();
        assertThat(host.shell("stat -c '%U %a' /srv/w/app/a")).isEqualTo("alice 600\n");

        host.play(UNPACK).exited(0);
        assertThat(host.shell("find /srv/w/app ! -user alice; find /srv/w -name '.hpcplay*'"))
                .isEmpty();
        assertThat(host.play(UNPACK).exited(0).recap("node001")).isEqualTo("skipped=1");
    }

    @Test
    @Tag("slow")
    void aKillBeforeAnyOneProgramOfARunOrOfItsScriptIsMadeGood() {
        Outcomes outcomes =
                undisturbed("--save-scripts", host.project().path("saved").toString());
        host.shell("for name in mv cp rm chown tar; do ln -s saboteur /usr/local/bin/$name; done");
        for (BooleanSupplier run :
                List.<BooleanSupplier>of(() -> host.play(TASKS).status() == 0, InterruptedWritesIT::scriptSucceeds)) {
            for (int call = 1; isKilled(call, () -> outcomes.borneOut(run.getAsBoolean())); call++) {
                outcomes.assertNoFileIsTorn();
                assertThat(run.getAsBoolean()).as("the run after call " + call).isTrue();
                outcomes.assertFinished();
                host.shell(START);
            }
            outcomes.assertFinished();
            host.shell(START);
        }
    }

    @Test
    void whatACutConnectionLeavesOfALargeFileIsPrivateAndGoesWithTheNextWrite() {
        Connection connection = host.connect("doomed");
        Machine machine = new LiveMachine(connection, Account.LOGIN, Optional.empty());
        Content half = new Content(new Content.Held(new Cut(connection)), Cut.SIZE, Optional.of("0"), false);
        WriteFile write = WriteFile.of(machine.observe(PathQuery.checksum(HostPath.of("/srv/w/copied"))), half);

        assertThatThrownBy(() -> machine.apply(write)).isInstanceOf(TransportException.class);
        host.shell("""
                for part in /srv/w/.hpcplay.*; do
                  pid=${part#*.hpcplay.}; while ps -o stat= -p "${pid%%.*}" 2>/dev/null | grep -qv Z; do sleep 0.1; done
                done""");
        assertThat(host.shell("cat /srv/w/copied; find /srv/w -name '.hpcplay*' -perm /77"))
                .isEqualTo("old\n");

        host.play("- copy: {content: new, dest: /srv/w/copied}").exited(0);
        assertThat(host.shell("find /srv/w -name '.hpcplay*'")).isEmpty();
    }

    @Test
    void theTemporaryFilesOfALivingProcessAndOfAnotherHostStay() {
        host.shell("cd /srv/w; touch .hpcplay.1.$(cut -d ' ' -f 22 /proc/1/stat).a@node001 .hpcplay.1.0.b@node001"
                + " .hpcplay.1.0.c@other");
        host.play("- copy: {content: new, dest: /srv/w/copied}").exited(0);
        assertThat(host.shell("ls -A /srv/w | sed -n 's/^.hpcplay.*\\.//p' | sort"))
                .isEqualTo("a@node001\nc@other\n");
    }

    @Test
    void aFullDiskOrAFailedValidationLeavesTheOldFilesAndSaysWhy() {
        host.shell("""
                mkdir -p /srv/small; mount -t tmpfs -o size=64k tmpfs /srv/small; cd /srv/small
                mkdir -p app/lib; echo old >app/lib/b; echo old >f; head -c 200000 /dev/zero >/srv/large""");
        String before = host.tree("/srv/small");
        Project.Ran ran = host.play("""
                - ignore_errors: true
                  block:
                  - unarchive: {src: app.tar, dest: /srv/small, creates: /srv/small/app/a}
                  - get_url: {url: "file:///srv/large", dest: /srv/small/f}
                  - replace: {path: /srv/small/f, regexp: old, replace: "{{ 'x' * 100000 }}"}
                  - blockinfile: {path: /srv/small/f, block: x, validate: "sh -c 'echo bad syntax; exit 3' %s"}
                """);
        assertThat(ran.recap("node001")).contains("ignored=4");
        assertThat(ran.all().split("TASK ", -1))
                .filteredOn(task -> task.matches("(?s).*(No space left on device|Wrote only \\d+ of).*"))
                .hasSize(3);
        assertThat(ran.all()).contains("failed to validate (exit status 3): bad syntax");
        assertThat(host.tree("/srv/small")).isEqualTo(before);
    }

    private static boolean scriptSucceeds() {
        try {
            return host.replay("saved").succeeded();
        } catch (TransportException killed) {
            return false;
        }
    }

    private static boolean isKilled(int call, BooleanSupplier run) {
        host.shell("echo " + call + " >/run/fuse");
        boolean succeeded = run.getAsBoolean();
        boolean fired = Integer.parseInt(
                        host.shell("cat /run/fuse; /usr/bin/rm /run/fuse").strip())
                <= 0;
        assertThat(succeeded || fired)
                .as("success of a run that was left alone")
                .isTrue();
        return fired;
    }

    private static Outcomes undisturbed(String... options) {
        String before = host.tree("/srv/w");
        host.play(TASKS, options).exited(0);
        Outcomes outcomes = new Outcomes(before, host.tree("/srv/w"));
        host.shell(START);
        return outcomes;
    }

    private record Outcomes(String before, String after) {
        void assertNoFileIsTorn() {
            assertThat(host.tree("/srv/w").lines().filter(line -> !line.matches(".*(\\.hpcplay| d ).*")))
                    .isSubsetOf((before + after).lines().toList());
        }

        /** A run may succeed although a shell was killed, as it asks an observation again. Then it must be finished. */
        boolean borneOut(boolean succeeded) {
            if (succeeded) assertFinished();
            return succeeded;
        }

        void assertFinished() {
            assertThat(host.tree("/srv/w")).isEqualTo(after);
            assertThat(host.shell("find /root /tmp /var/tmp -name '.hpcplay*' -o -name 'tmp.*'"))
                    .isEmpty();
        }
    }

    /** Closes the connection when half of it is sent, and the host has begun to store it. */
    private record Cut(Connection connection) implements Payload {
        static final int SIZE = 1 << 20;

        @Override
        public long size() {
            return SIZE;
        }

        @Override
        public InputStream open() {
            return new SequenceInputStream(
                    new ByteArrayInputStream(new byte[SIZE / 2]), new ByteArrayInputStream(new byte[SIZE / 2]) {
                        @Override
                        public synchronized int read(byte[] into, int offset, int length) {
                            if (pos == 0) {
                                host.shell(
                                        "until [ -s /srv/w/.hpcplay.* ] || [ $((tries += 1)) -gt 300 ]; do sleep 0.1; done");
                                connection.close();
                            }
                            return super.read(into, offset, length);
                        }
                    });
        }
    }
}
