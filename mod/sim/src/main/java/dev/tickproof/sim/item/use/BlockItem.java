package dev.tickproof.sim.item.use;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.HALF;
import static dev.tickproof.sim.data.Property.TYPE;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.ListTag;
import dev.tickproof.core.nbt.Tag;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Fluid;
import dev.tickproof.sim.data.FluidState;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.UpdateFlags;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Places a block from an item. {@link Orientations} turns it, and the block's own rules fit it to its neighbours. */
final class BlockItem {
    /** Only an operator in creative mode may place these. */
    private static final String GAME_MASTER_BLOCKS = ".*command_block|structure_block|jigsaw|test_(instance_)?block";

    /** These have rules of placement of their own, which are not modelled. */
    private static final String NOT_MODELLED =
            ".*_hanging_sign|.*_dripleaf|bamboo|frogspawn|lily_pad|pointed_dripstone|scaffolding|sulfur_spike";

    /** Placing more of these blocks into their own cell raises one of these properties. */
    private static final List<String> COUNTS =
            List.of("candles", "eggs", "flower_amount", "layers", "pickles", "segment_amount");

    private static final Property<String> PART = new Property<>("part");

    private BlockItem() {}

    /** Places the held block in or beside the clicked cell. False if there is no room or it could not stay there. */
    static boolean place(Level level, UseOnContext click) {
        BlockType type = BlockType.of(click.held().item().block());
        if (type.name().matches(NOT_MODELLED)) {
            level.notModelled(click.pos(), "a player would place " + type);
            return false;
        }
        return !type.name().matches(GAME_MASTER_BLOCKS)
                && Stream.of(click.pos(), click.face().of(click.pos()))
                        .map(pos -> new BlockPlaceContext(level, click, pos))
                        .filter(context -> context.replaced().is(type)
                                ? added(context).isPresent()
                                : isReplaceable(context.replaced()))
                        .findFirst()
                        .flatMap(context ->
                                stateFor(context, type).map(state -> put(level, context.pos(), state, click.held())))
                        .orElse(false);
    }

    /** Writes a block with its item's name and contents, and its other half, unless an entity is in the way. */
    static boolean put(Level level, BlockPos pos, BlockState state, ItemStack item) {
        boolean obstructed = state.collision().boxes().stream()
                .flatMap(box -> level.entityManager().within(box.at(pos)).stream())
                .anyMatch(Entity::blocksBuilding);
        CompoundTag data = blockData(item);
        level.blockEntities().check(state, data);
        if (obstructed || !level.setBlock(pos, state, UpdateFlags.NORMAL)) {
            return false;
        }
        level.vibrations().at(pos);
        if (item.name().equals("wither_skeleton_skull")
                && touches(level, pos, type -> type.isIn("wither_summon_base_blocks"))) {
            level.notModelled(pos, "a wither might come to life");
        }
        BlockState placed = level.getBlock(pos);
        if (!placed.is(state.type())) {
            return true;
        }
        if (state.type().hasBlockEntity()) {
            level.setBlockData(pos, level.blockData(pos).orElseThrow().merge(data));
        }
        Direction side = otherHalf(state);
        if (side != null) {
            BlockState other = side == Direction.UP ? placed.with(HALF, "upper") : placed.with(PART, "head");
            level.setBlock(
                    side.of(pos), other.waterlogged(level.getFluid(side.of(pos)).isWater()), UpdateFlags.NORMAL);
        }
        Behaviours.of(placed).setPlacedBy(level, pos, placed);
        return true;
    }

    static boolean touches(Level level, BlockPos pos, Predicate<BlockType> test) {
        return Direction.ALL.stream()
                .map(side -> level.getBlock(pos, side).type())
                .anyMatch(test);
    }

    /** Adds an item's custom name to the data of what it becomes. */
    static CompoundTag named(CompoundTag data, ItemStack item) {
        Tag name = item.components().get("minecraft:custom_name");
        return name == null ? data : data.put("CustomName", name.copy());
    }

    private static Optional<BlockState> stateFor(BlockPlaceContext context, BlockType type) {
        if (context.replaced().is(type)) {
            return added(context);
        }
        Level level = context.level();
        BlockPos pos = context.pos();
        FluidState fluid = context.replaced().fluid();
        if (type.defaultState().waterlogged(false).fluid().isWater()
                && !(fluid.isWater() && fluid.amount() == FluidState.FULL)) {
            return Optional.empty();
        }
        return Orientations.of(context, type)
                .filter(state -> otherHalf(state) == null
                        || (Level.inBounds(otherHalf(state).of(pos))
                                && isReplaceable(level.getBlock(pos, otherHalf(state)))))
                .map(state -> Behaviours.of(state)
                        .getStateForPlacement(
                                level, pos, state.waterlogged(fluid.type() == Fluid.WATER), otherHalf(state)))
                .filter(state -> !state.isAir())
                .findFirst();
    }

    /** What a block becomes when another of its kind is put into its cell, if it takes one. */
    private static Optional<BlockState> added(BlockPlaceContext context) {
        BlockState state = context.replaced();
        if (state.type().isIn("slabs")) {
            boolean joins = !state.get(TYPE).equals("double")
                    && (!context.replacesClicked()
                            || context.face() == (state.get(TYPE).equals("bottom") ? Direction.UP : Direction.DOWN)
                            || (context.face().isHorizontal()
                                    && context.isUpperHalf() == state.get(TYPE).equals("bottom")));
            return Optional.of(state.with(TYPE, "double").waterlogged(false)).filter(_ -> joins);
        }
        boolean snowFromSide =
                state.type().name().equals("snow") && context.replacesClicked() && context.face() != Direction.UP;
        return COUNTS.stream()
                .filter(name -> state.type().propertyNames().contains(name) && !snowFromSide)
                .map(Property<Integer>::new)
                .filter(count -> state.cycle(count).get(count) > state.get(count))
                .map(state::cycle)
                .findFirst();
    }

    private static boolean isReplaceable(BlockState state) {
        return state.type().isReplaceable()
                && (!state.type().name().equals("snow") || state == state.type().defaultState());
    }

    /** The side on which the second cell of a door, a tall plant or a bed is, or null. */
    private static Direction otherHalf(BlockState state) {
        if (state.type().has(PART)) {
            return state.get(FACING);
        }
        return state.type().has(HALF) && state.get(HALF).equals("lower") ? Direction.UP : null;
    }

    private static CompoundTag blockData(ItemStack item) {
        List<CompoundTag> stacks = item.components().getList("minecraft:container").compounds().stream()
                .map(entry -> entry.getCompound("item").copy().putByte("Slot", entry.getInt("slot", 0)))
                .toList();
        return named(stacks.isEmpty() ? new CompoundTag() : new CompoundTag().put("Items", ListTag.of(stacks)), item);
    }
}
