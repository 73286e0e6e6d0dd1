package dev.tickproof.sim.data;

import dev.tickproof.core.game.GameRefusal;
import java.util.Locale;
import java.util.stream.Stream;

/** The game's fluids. A source and a flow are different ones, and each has scheduled ticks of its own. */
public enum Fluid {
    EMPTY,
    FLOWING_WATER,
    WATER,
    FLOWING_LAVA,
    LAVA;

    /** Looks up a fluid, or refuses by name. */
    public static Fluid of(String id) {
        return Stream.of(values())
                .filter(fluid -> fluid.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new GameRefusal("Unknown fluid type '" + id + "'"));
    }

    public String id() {
        return Ids.qualify(name().toLowerCase(Locale.ROOT));
    }

    /** Water for both kinds of water, and lava for both kinds of lava. */
    public Fluid source() {
        return this == FLOWING_WATER ? WATER : this == FLOWING_LAVA ? LAVA : this;
    }

    public Fluid flowing() {
        return this == WATER ? FLOWING_WATER : this == LAVA ? FLOWING_LAVA : this;
    }
}
