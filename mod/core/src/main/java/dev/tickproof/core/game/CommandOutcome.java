package dev.tickproof.core.game;

import java.util.List;

/** A command's messages and result. A command that forks succeeds if any branch did, and its results add up. */
public record CommandOutcome(List<String> messages, boolean success, int result) {}
