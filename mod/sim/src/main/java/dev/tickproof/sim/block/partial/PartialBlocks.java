package dev.tickproof.sim.block.partial;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.block.BlockEntity;
import dev.tickproof.sim.block.ReportingBlockEntity;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.Property;
import dev.tickproof.sim.world.Level;
import java.util.function.Predicate;

/** Chooses the behaviour of the blocks in this package. */
public final class PartialBlocks {
    private static final Property<String> HEART = new Property<>("creaking_heart_state");
    private static final Property<String> SULFUR = new Property<>("potent_sulfur_state");

    private PartialBlocks() {}

    /** Null for any other block. */
    public static BlockBehaviour choose(BlockType type) {
        return switch (type.name()) {
            case "tnt" -> new TntBlock();
            case "fire", "soul_fire" -> new BaseFireBlock();
            case "campfire", "soul_campfire" -> new CampfireBlock();
            case "daylight_detector" -> new DaylightDetectorBlock();
            case "sculk_sensor", "calibrated_sculk_sensor" -> new SculkSensorBlock();
            case "carved_pumpkin", "jack_o_lantern" -> new CarvedPumpkinBlock();
            case "beehive", "bee_nest" -> new BeehiveBlock();
            case "nether_portal", "end_portal", "end_gateway" -> new PortalBlock();
            case "end_portal_frame" -> new EndPortalFrameBlock();
            case "structure_block" -> new StructureBlock();
            case "respawn_anchor" -> new RespawnAnchorBlock();
            case "dragon_egg" -> new DragonEggBlock();
            case "frosted_ice" -> new Timed("frosted ice would melt", 60);
            case "sniffer_egg" -> new Timed("a sniffer egg would crack", 4000);
            case "spawner", "trial_spawner" -> new Ticking("a spawner would spawn mobs near a player", _ -> true);
            case "creaking_heart" ->
                new Ticking(
                        "a creaking heart would wake at night",
                        state -> !state.get(HEART).equals("uprooted"));
            case "potent_sulfur" ->
                new Ticking(
                        "potent sulfur would act on water",
                        state -> !state.get(SULFUR).equals("dry"));
            default -> null;
        };
    }

    /** A block that would work in each tick while it has certain states. */
    private record Ticking(String what, Predicate<BlockState> wouldWork) implements BlockBehaviour {
        @Override
        public BlockEntity newBlockEntity(Level level, BlockPos pos, BlockState state) {
            return new ReportingBlockEntity(level, pos, state.type(), what, (now, _) -> wouldWork.test(now));
        }

        @Override
        public void neighborChanged(Level level, BlockPos pos, BlockState state, BlockType source) {
            if (state.type().has(SULFUR)
                    && level.getBlock(pos, Direction.UP).fluid().isWater()) {
                level.notModelled(pos, what);
            }
        }
    }

    /** A block that would change by itself, at the earliest {@code delay} ticks after it is placed. */
    private record Timed(String what, int delay) implements BlockBehaviour {
        @Override
        public void onPlace(Level level, BlockPos pos, BlockState state, BlockState old) {
            level.scheduledTicks().schedule(pos, state.type(), delay);
        }

        @Override
        public void tick(Level level, BlockPos pos, BlockState state) {
            level.notModelled(pos, what);
        }
    }
}
