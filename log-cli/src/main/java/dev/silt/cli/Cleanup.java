package dev.silt.cli;

/** An action that runs once: on closing, or when a signal ends the JVM before that. */
final class Cleanup implements AutoCloseable {
    private final Runnable action;
    private final Thread hook;

    Cleanup(Runnable action) {
        this.action = action;
        hook = new Thread(action);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            return; // The JVM is ending, and the hook does it.
        }
        action.run();
    }
}
