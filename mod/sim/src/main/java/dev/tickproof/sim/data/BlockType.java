package dev.tickproof.sim.data;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The data of the game's {@code Block}, with all its states. There is one instance per id. */
public final class BlockType {
    private final String id;
    private final int number;
    private final String[] names;
    private final byte[] slots = new byte[Property.MAX_NAMES];
    private final Object[][] values;
    private final int[] strides;
    private final BlockState[] states;
    private final BlockState defaultState;
    private final PushReaction pushReaction;
    private final float hardness;
    private final float friction;
    private final float speedFactor;
    private final String blockEntity;
    private final String sound;
    private final int colour;
    private final List<String> flags;
    private final boolean air;
    private final boolean signalSource;

    BlockType(String id, String[] fields) {
        this.id = id;
        number = Integer.parseInt(fields[0]);
        pushReaction = PushReaction.valueOf(fields[4]);
        hardness = Float.parseFloat(fields[5]);
        friction = Float.parseFloat(fields[6]);
        speedFactor = Float.parseFloat(fields[7]);
        blockEntity = fields[8];
        sound = fields[9];
        colour = Integer.parseInt(fields[10]);
        flags = List.of(fields[11].split(" "));
        air = flags.contains("air");
        signalSource = flags.contains("signalSource");

        String[] properties = fields[1].isEmpty() ? new String[0] : fields[1].split(" ");
        names = new String[properties.length];
        values = new Object[properties.length][];
        strides = new int[properties.length];
        Arrays.fill(slots, (byte) -1);
        // States are numbered like the digits of a number: the last property changes fastest.
        int stride = 1;
        for (int slot = properties.length - 1; slot >= 0; slot--) {
            String[] parts = properties[slot].split("=");
            names[slot] = parts[0];
            slots[Property.numberOf(parts[0])] = (byte) slot;
            values[slot] = Stream.of(parts[1].split(","))
                    .map(value -> typed(parts[0], value))
                    .toArray();
            strides[slot] = stride;
            stride *= values[slot].length;
        }
        String[] traits = fields[3].split(" ");
        states = new BlockState[traits.length];
        Arrays.setAll(states, index -> new BlockState(this, index, valuesAt(index), traits[index]));
        defaultState = states[Integer.parseInt(fields[2])];
    }

    /** Looks up a block, or refuses by name. */
    public static BlockType of(String id) {
        return GameData.get().block(id);
    }

    public String id() {
        return id;
    }

    /** Its id without the namespace. */
    public String name() {
        return id.substring(id.indexOf(':') + 1);
    }

    /** Its place in the game's registry. */
    public int number() {
        return number;
    }

    public BlockState defaultState() {
        return defaultState;
    }

    public List<BlockState> states() {
        return List.of(states);
    }

    public List<String> propertyNames() {
        return List.of(names);
    }

    public boolean has(Property<?> property) {
        return slot(property) >= 0;
    }

    /** Whether it is in a block tag that is known to exist. */
    public boolean isIn(String tag) {
        return GameData.get().blockTag(tag).orElseThrow().contains(id);
    }

    public PushReaction pushReaction() {
        return pushReaction;
    }

    public boolean isUnbreakable() {
        return hardness < 0;
    }

    /** Whether one punch breaks it in survival mode. */
    public boolean breaksAtOnce() {
        return hardness == 0;
    }

    public float friction() {
        return friction;
    }

    public float speedFactor() {
        return speedFactor;
    }

    public boolean hasBlockEntity() {
        return !blockEntity.isEmpty();
    }

    /** The id of its block entity, or the empty string. */
    public String blockEntity() {
        return blockEntity;
    }

    /** The name of its set of sounds, which tells what it is made of. */
    public String sound() {
        return sound;
    }

    /** Its colour on a map, as RGB. */
    public int colour() {
        return colour;
    }

    public boolean isAir() {
        return air;
    }

    public boolean isSignalSource() {
        return signalSource;
    }

    public boolean falls() {
        return flags.contains("gravity");
    }

    public boolean isReplaceable() {
        return flags.contains("replaceable");
    }

    public boolean requiresTool() {
        return flags.contains("requiresTool");
    }

    @Override
    public String toString() {
        return id;
    }

    /** The index of a property among this block's, or -1. */
    int slot(Property<?> property) {
        return slots[property.number()];
    }

    Object[] values(int slot) {
        return values[slot];
    }

    /** The state that differs from the one at {@code index} in one property. */
    BlockState vary(int index, int slot, int choice) {
        return states[index + (choice - choiceAt(index, slot)) * strides[slot]];
    }

    int choiceAt(int index, int slot) {
        return index / strides[slot] % values[slot].length;
    }

    private Object[] valuesAt(int index) {
        Object[] chosen = new Object[names.length];
        for (int slot = 0; slot < chosen.length; slot++) {
            chosen[slot] = values[slot][choiceAt(index, slot)];
        }
        return chosen;
    }

    private static Object typed(String name, String value) {
        if (name.equals("facing")) {
            return Direction.valueOf(value.toUpperCase(Locale.ROOT));
        }
        if (value.equals("true") || value.equals("false")) {
            return Boolean.valueOf(value);
        }
        return Character.isDigit(value.charAt(0)) ? Integer.valueOf(value) : value.intern();
    }
}
