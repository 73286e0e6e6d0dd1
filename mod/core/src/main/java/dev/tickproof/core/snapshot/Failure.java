package dev.tickproof.core.snapshot;

/** Ends a restore with the verdict {@code failed}. The message is the reason. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;

    Failure(Fault fault, String reason) {
        super(reason, null, false, false);
        this.fault = fault;
    }

    Fault fault() {
        return fault;
    }
}
