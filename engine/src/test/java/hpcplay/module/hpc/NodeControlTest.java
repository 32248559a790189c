package hpcplay.module.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.host.system.BootId;
import hpcplay.module.api.Result;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeControlTest {
    private static final String OTHER_BOOT = "00000000-0000-0000-0000-000000000000";
    private static final String QUIET = "== steps\n== daemon\nyes\n== configured\nyes\n";

    private static String node(String name, String state, String reason) {
        return """
                NodeName=%s Arch=x86_64 CoresPerSocket=2
                   NodeAddr=10.0.0.1 NodeHostName=%s Version=24.11.5
                   State=%s ThreadsPerCore=1 TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A
                   Partitions=batch,long\s
                """.formatted(name, name, state) + (reason.isEmpty() ? "\n" : "   Reason=" + reason + "\n\n");
    }

    private static ScriptedMachine controller(String... nodes) {
        return new ScriptedMachine().answering(Controller.Nodes.class, String.join("", nodes));
    }

    private static ScriptedMachine worker(String state, String reason) {
        return controller(node("n1", state, reason))
                .answering(BootId.class, OTHER_BOOT)
                .answering(WorkerActivity.class, QUIET);
    }

    private static Fields gate(ScriptedMachine worker, boolean allowed) {
        return new Fields(
                "",
                worker.run("slurm_reboot_gate", Map.of("node", "n1", "cluster_reboot", allowed))
                        .value());
    }

    @Test
    void resumesOnlyWhatItDrainedAndOverwritesNobodysReason() {
        ScriptedMachine head = controller(
                node("n1", "IDLE", ""),
                node("n2", "DOWN+NOT_RESPONDING", "Not responding [slurm@2026-01-01T00:00:00]"),
                node("n3", "IDLE+DRAIN", "bad fan [root@2026-01-01T00:00:00]"),
                node("n4", "IDLE+DRAIN", "bad fan [root@2026-01-01T00:00:00]"),
                node("n5", "IDLE+DRAIN", "hpcplay: rebooting [root@2026-01-01T00:00:00]"),
                node("n6", "IDLE+DRAIN", "hpcplay: rebooting [root@2026-01-01T00:00:00]"));
        Map<String, String> drained = Map.of("n1", "why", "n2", "why", "n3", "why");
        assertThat(head.run("slurm_drain", Map.of("drained", drained, "resumed", "n1,n4,n5"))
                        .changed())
                .isTrue();
        assertThat(head.commands())
                .containsExactly(
                        "scontrol update 'NodeName=n[1-2]' State=DRAIN 'Reason=hpcplay: why'",
                        "scontrol update NodeName=n5 State=RESUME");
    }

    @Test
    void aReasonThatOutlivedItsDrainCountsForNothing() {
        String ours = "hpcplay: why [root@2026-01-01T00:00:00]";
        ScriptedMachine head = controller(
                node("n1", "IDLE", ours),
                node("n2", "MIXED", "bad fan [root@2026-01-01T00:00:00]"),
                node("n3", "IDLE", ours));
        head.run("slurm_drain", Map.of("drained", Map.of("n1", "why", "n2", "why"), "resumed", "n3"));
        assertThat(head.commands())
                .containsExactly("scontrol update 'NodeName=n[1-2]' State=DRAIN 'Reason=hpcplay: why'");
    }

    @Test
    void resumesANodeOnlyOnceItHasRegistered() {
        ScriptedMachine head = controller(node("n1", "UNKNOWN+DRAIN", "hpcplay: rebooting [root@2026-01-01T00:00:00]"));
        Result result = head.run("slurm_drain", Map.of("resumed", "n1"));
        assertThat(new Fields("", result.value()).texts("waiting")).containsExactly("n1");
        assertThat(head.commands()).isEmpty();
    }

    @Test
    void leavesTheHealthChecksDrainAloneUnlessTheNodeMustStayOut() {
        String full = "health check: / is full [root@2026-01-01T00:00:00]";
        ScriptedMachine head = controller(node("n1", "IDLE+DRAIN", full), node("n2", "IDLE+DRAIN", full));
        head.run("slurm_drain", Map.of("drained", Map.of("n2", "why"), "resumed", "n1,n2"));
        assertThat(head.commands()).containsExactly("scontrol update NodeName=n2 State=DRAIN 'Reason=hpcplay: why'");

        Fields status =
                new Fields("", head.run("slurm_status", Map.of("nodes", "n1")).value());
        assertThat(status.get("sick")).isEqualTo(Values.from(Map.of("n1", "/ is full")));
        assertThat(status.texts("held")).isEmpty();
        assertThat(new Fields("", status.get("faults")).names()).isEmpty();
    }

    @Test
    void maintenanceTakesAndReturnsOnlyWhatNobodyHoldsForAnotherPurpose() {
        String when = " [root@2026-01-01T00:00:00]";
        ScriptedMachine head = controller(
                        node("n1", "MIXED", ""),
                        node("n2", "IDLE+DRAIN", "bad fan" + when),
                        node("n3", "IDLE+DRAIN", "hpcplay: it cannot confine jobs" + when),
                        node("n4", "IDLE+DRAIN", "health check: / is full" + when),
                        node("n5", "IDLE+DRAIN", "hpcplay: rebooting" + when))
                .answering(Job.Queue.class, "7|ann|batch|n[1,9]|\n8|bob|batch|n9|\n9|bob|batch||n1\n");
        String nodes = "n1,n2,n3,n4,n5,gone";

        Result drained =
                head.run("slurm_maintenance", Map.of("nodes", nodes, "purpose", "rebooting", "state", "drained"));
        head.run("slurm_maintenance", Map.of("nodes", nodes, "purpose", "rebooting", "state", "resumed"));

        assertThat(new Fields("", drained.value()).text("jobs")).isEqualTo("7 (ann)");
        assertThat(head.commands())
                .containsExactly(
                        "scontrol update 'NodeName=n[1,4]' State=DRAIN 'Reason=hpcplay: rebooting'",
                        "scontrol update NodeName=n5 State=RESUME");
    }

    @Test
    void drainsNothingTwice() {
        ScriptedMachine head = controller(node("n1", "DOWN+DRAIN", "hpcplay: why [root@2026-01-01T00:00:00]"));
        assertThat(head.run("slurm_drain", Map.of("drained", Map.of("n1", "why"), "resumed", "n1"))
                        .changed())
                .isFalse();
    }

    @Test
    void sortsNodesByWhetherTheyTakeJobs() {
        Result result = controller(
                        node("n1", "IDLE", ""),
                        node("n2", "MIXED", ""),
                        node("n3", "IDLE+DRAIN", "bad [fan] [alice@2026-01-01T00:00:00]"),
                        node("n4", "IDLE+DRAIN+INVALID_REG", "Low RealMemory [slurm@2026-01-01T00:00:00]"),
                        node("n5", "UNKNOWN+NOT_RESPONDING", ""),
                        node("n6", "IDLE*", ""))
                .run("slurm_status", Map.of("nodes", "n1,n2,n3,n4,n5,n6,n7"));
        Fields status = new Fields("", result.value());
        assertThat(status.get("idle")).isEqualTo(Values.from(Map.of("batch", List.of("n1"))));
        assertThat(status.texts("held")).containsExactly("n3 is IDLE+DRAIN (bad [fan])");
        assertThat(status.texts("silent")).containsExactly("n5", "n6");
        assertThat(new Fields("", status.get("faults")).names()).containsExactly("n4", "n5", "n6", "n7");
    }

    @Test
    void anIdleWorkerIsDrainedForItsReboot() {
        ScriptedMachine worker = worker("IDLE", "");
        assertThat(gate(worker, true).flag("open")).isTrue();
        assertThat(worker.commands())
                .containsExactly("scontrol update NodeName=n1 State=DRAIN 'Reason=hpcplay: rebooting'");
    }

    @Test
    void aBareWorkerOrOneThatAnAdministratorDrainedIsRebootedAsItIs() {
        ScriptedMachine bare =
                new ScriptedMachine().answering(BootId.class, OTHER_BOOT).answering(WorkerActivity.class, "");
        for (ScriptedMachine worker : List.of(bare, worker("IDLE+DRAIN", "bad fan [root@2026-01-01T00:00:00]"))) {
            assertThat(gate(worker, true).flag("open")).isTrue();
            assertThat(worker.commands()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALLOCATED", "MIXED+DRAIN", "IDLE+COMPLETING"})
    void aBusyWorkerIsNeitherRebootedNorDrained(String state) {
        ScriptedMachine worker = worker(state, "");
        assertThat(gate(worker, true).text("reason")).isEqualTo("jobs are running there");
        assertThat(worker.commands()).isEmpty();
    }

    @Test
    void aSuspendedJobOrOneThatBeatsTheDrainStopsTheReboot() {
        ScriptedMachine suspended = worker("IDLE", "").answering(WorkerActivity.class, "== steps\n/proc/9/cmdline\n");
        ScriptedMachine raced =
                worker("IDLE", "").answeringAfterChange(Controller.Nodes.class, node("n1", "MIXED+DRAIN", ""));
        assertThat(gate(suspended, true).flag("open")).isFalse();
        assertThat(gate(raced, true).flag("open")).isFalse();
    }

    @Test
    void noRebootWithoutLeaveOrWithoutTheControllersWordOrOfThisMachine() {
        ScriptedMachine cutOff =
                new ScriptedMachine().answering(BootId.class, OTHER_BOOT).answering(WorkerActivity.class, QUIET);
        ScriptedMachine here = worker("IDLE", "")
                .answering(BootId.class, BootId.ofThisMachine().orElseThrow());
        assertThat(gate(worker("IDLE", ""), false).text("reason")).isEqualTo("cluster_reboot is not true");
        assertThat(gate(cutOff, true).text("reason")).startsWith("the controller cannot say");
        assertThat(gate(here, true).text("reason")).isEqualTo("hpcplay runs there");
    }
}
