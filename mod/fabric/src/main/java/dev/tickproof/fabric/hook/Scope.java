package dev.tickproof.fabric.hook;

/** An open scope of core's, for a {@code try} statement to close. */
public interface Scope extends AutoCloseable {
    Scope NONE = () -> {};

    @Override
    void close();
}
