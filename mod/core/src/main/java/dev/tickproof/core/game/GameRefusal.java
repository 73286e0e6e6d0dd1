package dev.tickproof.core.game;

/** The game changed nothing, because it does not know or does not model what was asked. The message names it. */
public class GameRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public GameRefusal(String message) {
        super(message);
    }
}
