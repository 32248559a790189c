package hpcplay.cli;

import hpcplay.run.Runner;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;

/**
 * Handles Ctrl-C until it is closed. A shutdown hook cannot, as it never hears of a second one. The JDK's only way is
 * {@code sun.misc.Signal}, which is called by reflection because javac's warning about it cannot be suppressed.
 */
final class CtrlC implements AutoCloseable {
    private final Object previous;

    /** Runs plays, which the first Ctrl-C lets end their tasks, and the second does not. */
    static <T> T during(Runner runner, Supplier<T> run) {
        CtrlC ctrlC = new CtrlC(() -> {
            if (!runner.interrupt()) Runtime.getRuntime().exit(ExitCode.INTERRUPTED);
        });
        try (ctrlC) {
            return run.get();
        }
    }

    private CtrlC(Runnable action) {
        try {
            Class<?>[] type = {Class.forName("sun.misc.SignalHandler")};
            previous = install(Proxy.newProxyInstance(CtrlC.class.getClassLoader(), type, (proxy, method, signal) -> {
                if (method.getDeclaringClass() == Object.class) return method.invoke(action, signal);
                action.run();
                return null;
            }));
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        install(previous);
    }

    /** Gives the handler that this one replaces. */
    private static Object install(Object handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            return signal.getMethod("handle", signal, Class.forName("sun.misc.SignalHandler"))
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), handler);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
