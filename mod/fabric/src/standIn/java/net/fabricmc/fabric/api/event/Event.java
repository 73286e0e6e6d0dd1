package net.fabricmc.fabric.api.event;

/** Keeps only the latest listener, so that each test's mod replaces the one before. */
public class Event<T> {
    public T listener;

    public void register(T added) {
        listener = added;
    }
}
