package dev.tickproof.sim.entity;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** English names, which the game reads from its {@code Language}. The game data has none, so they are made from ids. */
final class Names {
    private Names() {}

    /** For example "Gold Ingot" for {@code minecraft:gold_ingot}. */
    static String of(String id) {
        return Stream.of(id.substring(id.indexOf(':') + 1).split("_"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining(" "));
    }
}
