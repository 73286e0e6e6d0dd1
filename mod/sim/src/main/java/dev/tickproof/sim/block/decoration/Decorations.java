package dev.tickproof.sim.block.decoration;

import static dev.tickproof.sim.data.Property.FACING;
import static dev.tickproof.sim.data.Property.HANGING;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.NeedsSupport;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.SupportType;
import dev.tickproof.sim.world.Level;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Chooses the behaviour of the blocks in this package. */
public final class Decorations {
    private Decorations() {}

    /** Null for any other block. */
    public static BlockBehaviour choose(BlockType type) {
        return switch (type.name()) {
            case "snow" -> new SnowLayerBlock();
            case "powder_snow" -> new PowderSnowBlock();
            case "scaffolding" -> new ScaffoldingBlock();
            case "bell" -> new BellBlock();
            case "cake" -> new CakeBlock();
            case "crafting_table", "loom", "cartography_table", "smithing_table", "stonecutter", "grindstone" ->
                new WorkstationBlock();
            case "enchanting_table", "beacon", "ender_chest" -> new WorkstationBlock();
            case "amethyst_cluster", "large_amethyst_bud", "medium_amethyst_bud", "small_amethyst_bud" ->
                new AttachedBlock(state -> state.get(FACING).opposite(), SupportType.FULL);
            default -> byTag(type);
        };
    }

    private static BlockBehaviour byTag(BlockType type) {
        Map<String, Supplier<BlockBehaviour>> families = Map.of(
                "beds", BedBlock::new,
                "candles", CandleBlock::new,
                "candle_cakes", CakeBlock::new,
                "flower_pots", FlowerPotBlock::new,
                "speleothems", SpeleothemBlock::new,
                "copper_golem_statues", CopperGolemStatueBlock::new,
                "ceiling_hanging_signs", () -> new AttachedBlock(_ -> Direction.UP, SupportType.CENTRE),
                "lanterns", () -> new AttachedBlock(Decorations::lanternSide, SupportType.CENTRE));
        return families.keySet().stream()
                .filter(type::isIn)
                .findAny()
                .map(tag -> families.get(tag).get())
                .orElse(null);
    }

    private static Direction lanternSide(BlockState lantern) {
        return lantern.get(HANGING) ? Direction.UP : Direction.DOWN;
    }

    /** A lantern, a hanging sign or an amethyst bud: it needs one face and does nothing else. */
    private record AttachedBlock(Function<BlockState, Direction> side, SupportType needs) implements NeedsSupport {
        @Override
        public Direction supportSide(BlockState state) {
            return side.apply(state);
        }

        @Override
        public boolean holds(Level level, BlockPos support, Direction face) {
            return level.isSturdy(support, face, needs);
        }
    }

    /** A block whose click opens a screen, so that a held block is not placed against it. */
    private static final class WorkstationBlock implements BlockBehaviour {
        @Override
        public boolean useWithoutItem(Level level, BlockPos pos, BlockState state, Actor actor) {
            return true;
        }
    }
}
