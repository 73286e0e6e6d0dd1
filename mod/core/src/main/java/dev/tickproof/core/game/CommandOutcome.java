package dev.tickproof.core.game;

import java.util.List;

/** What a command said and returned. One that forks succeeds if any branch did, and its results add up. */
public record CommandOutcome(List<String> messages, boolean success, int result) {}
