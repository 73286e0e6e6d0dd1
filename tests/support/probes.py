"""Small probes, each compiled once."""

import base64
import functools

from tickproof.labs.probes import compile_probe

# One class for many cases, because starting the compiler takes longer than any of the tests.
MOODY = """
import dev.tickproof.probe.*;
import java.util.Map;

public class Moody implements Probe {
    private Log kept;

    public void onLoad(WorldView world, Log log) {
        kept = log;
        log.emit("loaded", Map.of("b", 0.1f, "a", world.block(100, 1, 100)));
    }

    public void onTick(WorldView world, Log log) {
        switch (world.block(100, 1, 100)) {
            case "minecraft:stone" -> throw new IllegalStateException("no stone, please");
            case "minecraft:dirt" -> onTick(world, log);
            case "minecraft:glass" -> kept.emit("late", Map.of());
            case "minecraft:obsidian" -> log.emit("big", Map.of("text", "x".repeat(70_000)));
            default -> world.entities("chest_minecart")
                    .forEach(cart -> log.emit("seen", cart, Map.of("items", cart.items())));
        }
    }

    public void onRemove(EntityView entity, String reason, Log log) {
        log.emit("gone", entity, Map.of("reason", reason, "items", entity.items()));
    }
}
"""


@functools.cache
def jar(name, code):
    return compile_probe({f"{name}.java": code})[0]


def encoded(data):
    return base64.b64encode(data).decode()
