package dev.tickproof.core.schema;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.nbt.Snbt;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;

/** Arguments that have been checked against their declaration, with the defaults filled in. */
public record Args(JsonObject values) {
    public boolean has(String name) {
        return values.has(name);
    }

    /** An argument that may be absent, as in {@code args.optional("type", Args::string)}. */
    public <T> Optional<T> optional(String name, BiFunction<Args, String, T> getter) {
        return has(name) ? Optional.of(getter.apply(this, name)) : Optional.empty();
    }

    public JsonElement json(String name) {
        return values.get(name);
    }

    public String string(String name) {
        return json(name).getAsString();
    }

    public boolean flag(String name) {
        return json(name).getAsBoolean();
    }

    public double number(String name) {
        return json(name).getAsDouble();
    }

    public long whole(String name) {
        return (long) number(name);
    }

    public int count(String name) {
        return (int) number(name);
    }

    public UUID uuid(String name) {
        return UUID.fromString(string(name));
    }

    public <E extends Enum<E>> E choice(String name, Class<E> type) {
        return Enum.valueOf(type, string(name).toUpperCase(Locale.ROOT));
    }

    /** A game id, in which the {@code minecraft:} may be left out. */
    public String id(String name) {
        return qualify(string(name));
    }

    public List<String> ids(String name) {
        return strings(name).stream().map(Args::qualify).toList();
    }

    public Vec3 point(String name) {
        JsonArray triple = json(name).getAsJsonArray();
        return new Vec3(
                triple.get(0).getAsDouble(),
                triple.get(1).getAsDouble(),
                triple.get(2).getAsDouble());
    }

    public BlockPos pos(String name) {
        return point(name).cell();
    }

    /** The box of the arguments {@code corner} and {@code opposite}. */
    public Optional<Box> box() {
        if (has("corner") != has("opposite")) {
            throw Refusal.badArgument("A box has only one corner.", "Pass both corner and opposite, or neither.");
        }
        return optional("corner", Args::pos).map(corner -> Box.between(corner, pos("opposite")));
    }

    public List<String> strings(String name) {
        return json(name).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    public Args object(String name) {
        return new Args(json(name).getAsJsonObject());
    }

    public List<Args> objects(String name) {
        return json(name).getAsJsonArray().asList().stream()
                .map(each -> new Args(each.getAsJsonObject()))
                .toList();
    }

    /** Parses SNBT that a caller sent. {@code place} names the argument in the refusal. */
    public static CompoundTag compound(String snbt, String place) {
        try {
            return Snbt.parseCompound(snbt);
        } catch (NbtException e) {
            throw Refusal.badArgument(place + " is not an SNBT compound: " + e.getMessage(), "Correct it there.");
        }
    }

    /** Parses SNBT as {@link #compound} does, and returns it as binary NBT. */
    public static byte[] nbt(String snbt, String place) {
        return Nbt.write(compound(snbt, place));
    }

    private static String qualify(String id) {
        return id.contains(":") ? id : "minecraft:" + id;
    }
}
