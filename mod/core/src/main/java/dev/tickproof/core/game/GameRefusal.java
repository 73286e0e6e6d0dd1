package dev.tickproof.core.game;

/**
 * Thrown when the game does not know or does not model what was asked. Nothing has changed, and the message says why.
 */
public class GameRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public GameRefusal(String message) {
        super(message);
    }
}
