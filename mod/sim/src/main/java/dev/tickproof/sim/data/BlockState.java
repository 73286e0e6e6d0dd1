package dev.tickproof.sim.data;

import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.CompoundTag;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A block with a value for each of its properties. There is one instance per state, so {@code ==} compares them. */
public final class BlockState {
    private final BlockType type;
    private final int index;
    private final Object[] values;
    private final boolean conducts;
    private final boolean givesPower;
    private final String traitsRow;
    private Traits traits;
    private FluidState fluid;
    private String text;

    BlockState(BlockType type, int index, Object[] values, String entry) {
        this.type = type;
        this.index = index;
        this.values = values;
        conducts = entry.startsWith("+");
        // A test block gives power, although dust does not connect to it.
        givesPower = type.isSignalSource() || type.name().equals("test_block");
        traitsRow = conducts ? entry.substring(1) : entry;
    }

    /** Reads {@code id[key=value,...]}. Properties that are left out take their defaults. */
    public static BlockState parse(String text) {
        BlockStateParser spelling = BlockStateParser.parse(text);
        return BlockType.of(spelling.id()).defaultState().with(spelling.properties());
    }

    /** Reads the game's {@code {Name, Properties}} form. */
    public static BlockState fromNbt(CompoundTag nbt) {
        BlockState state = BlockType.of(nbt.getString("Name", "air")).defaultState();
        CompoundTag properties = nbt.getCompound("Properties");
        for (String name : properties.keys()) {
            state = state.with(name, properties.getString(name, ""));
        }
        return state;
    }

    public CompoundTag toNbt() {
        CompoundTag nbt = new CompoundTag().putString("Name", type.id());
        CompoundTag properties = new CompoundTag();
        properties().forEach(properties::putString);
        return properties.isEmpty() ? nbt : nbt.put("Properties", properties);
    }

    public BlockType type() {
        return type;
    }

    public boolean is(BlockType other) {
        return type == other;
    }

    public boolean isAir() {
        return type.isAir();
    }

    @SuppressWarnings("unchecked") // A property is declared with the type that its values are parsed to.
    public <T> T get(Property<T> property) {
        return (T) values[type.slot(property)];
    }

    public <T> BlockState with(Property<T> property, T value) {
        int slot = type.slot(property);
        return values[slot] == value
                ? this
                : type.vary(index, slot, Arrays.asList(type.values(slot)).indexOf(value));
    }

    /** Sets properties that are given as text, and refuses those that this block cannot have. */
    public BlockState with(Map<String, String> properties) {
        BlockState state = this;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            state = state.with(property.getKey(), property.getValue());
        }
        return state;
    }

    /** Gives a property its next value, and the first after the last. */
    public BlockState cycle(Property<?> property) {
        int slot = type.slot(property);
        return type.vary(index, slot, (type.choiceAt(index, slot) + 1) % type.values(slot).length);
    }

    /** Every property as text, sorted by name. */
    public Map<String, String> properties() {
        Map<String, String> properties = new TreeMap<>();
        for (String name : type.propertyNames()) {
            properties.put(name, values[type.propertyNames().indexOf(name)].toString());
        }
        return properties;
    }

    public Shape collision() {
        return traits().collision();
    }

    /** The shape that a line of sight hits. */
    public Shape outline() {
        return traits().outline();
    }

    /** Whether it passes on strong power. */
    public boolean conducts() {
        return conducts;
    }

    public boolean isSignalSource() {
        return type.isSignalSource();
    }

    /** Whether it can give any power. */
    public boolean givesPower() {
        return givesPower;
    }

    /** The game's {@code isSolid}, which decides whether it holds a sign. */
    public boolean isSolid() {
        return traits().solid();
    }

    /** Whether it keeps fluids out, unless it can be waterlogged. */
    public boolean blocksMotion() {
        return traits().blocksMotion();
    }

    /** The fluid that it is or holds, which is empty for most blocks. */
    public FluidState fluid() {
        if (fluid == null) {
            fluid = FluidState.in(this);
        }
        return fluid;
    }

    public boolean isWaterlogged() {
        return type.has(Property.WATERLOGGED) && get(Property.WATERLOGGED);
    }

    /** This state with or without water, if it can hold any. */
    public BlockState waterlogged(boolean wet) {
        return type.has(Property.WATERLOGGED) ? with(Property.WATERLOGGED, wet) : this;
    }

    /** What it drops when it breaks with no tool. */
    public List<Drop> drops() {
        return Stream.of(traits().drop().split(","))
                .map(drop -> drop.split(" "))
                .filter(parts -> parts.length == 2 && !parts[1].equals("0"))
                .map(parts -> new Drop(GameData.get().item(parts[0]), Integer.parseInt(parts[1])))
                .toList();
    }

    @Override
    public String toString() {
        if (text == null) {
            text = new BlockStateParser(type.id(), properties()).toString();
        }
        return text;
    }

    private BlockState with(String name, String value) {
        int slot = type.propertyNames().indexOf(name);
        if (slot < 0) {
            throw new GameRefusal("Block " + type + " does not have property '" + name + "'");
        }
        Object[] choices = type.values(slot);
        for (int choice = 0; choice < choices.length; choice++) {
            if (choices[choice].toString().equals(value)) {
                return type.vary(index, slot, choice);
            }
        }
        throw new GameRefusal("Block " + type + " does not accept '" + value + "' for " + name + " property");
    }

    private Traits traits() {
        if (traits == null) {
            traits = Traits.parse(GameData.get().fields("traits", traitsRow));
        }
        return traits;
    }

    /** An item and its count. */
    public record Drop(ItemType item, int count) {}

    private record Traits(Shape collision, Shape outline, boolean solid, boolean blocksMotion, String drop) {
        static Traits parse(String[] fields) {
            GameData data = GameData.get();
            return new Traits(
                    data.shape(fields[0]),
                    data.shape(fields[1]),
                    fields[2].contains("solid"),
                    fields[2].contains("blocksMotion"),
                    fields[3]);
        }
    }
}
