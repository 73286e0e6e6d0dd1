package dev.tickproof.core.ops;

/** The other end of a transport. Sending to it never waits. */
public interface Peer {
    void send(String message);

    /** Sends one of many messages, which may leave together a moment later. */
    default void stream(String message) {
        send(message);
    }

    /** Whether it can be sent messages that it did not ask for. */
    boolean takesNotifications();

    boolean isOpen();

    /** The characters that have been sent and not yet taken. */
    long backlog();
}
