package hpcplay.run;

import hpcplay.playbook.Task;
import hpcplay.value.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Gives each host a walk of its own. One walk at a time holds the floor, and gives it up only while its task runs, so
 * the run's state is still changed by one thread at a time.
 */
final class FreePace {
    private final Lock floor = new ReentrantLock(true);

    /** By where the task is written, because each host loads an include for itself. */
    private final Map<Origin, Semaphore> throttles = new HashMap<>();

    /** Returns when all walks have ended. A mistake that ends one ends the others after their current tasks. */
    void walk(List<Member> members, int atOnce, Consumer<Member> walk) {
        ExecutorService walkers = Executors.newFixedThreadPool(atOnce);
        try {
            CompletableFuture.allOf(members.stream()
                            .map(member -> CompletableFuture.runAsync(() -> walk(member, members, walk), walkers))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            walkers.shutdown();
        }
    }

    /** Lets other walks go on until the task has ended. At most {@code throttle} hosts are in it at once. */
    <T> T await(Task task, int throttle, Supplier<CompletableFuture<T>> start) {
        Semaphore slots = throttles.computeIfAbsent(task.origin(), origin -> new Semaphore(throttle, true));
        floor.unlock();
        slots.acquireUninterruptibly();
        try {
            return start.get().join();
        } finally {
            slots.release();
            floor.lock();
        }
    }

    private void walk(Member member, List<Member> all, Consumer<Member> walk) {
        floor.lock();
        try {
            walk.accept(member);
        } catch (RuntimeException e) {
            all.stream().filter(Member::isActive).forEach(each -> each.become(Member.Standing.ENDED));
            throw e;
        } finally {
            floor.unlock();
        }
    }
}
