package dev.tickproof.core.watch;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Signals;
import dev.tickproof.core.game.World;
import dev.tickproof.core.view.Views;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntSupplier;

/**
 * What a block looks at again when its delayed work runs, as a number that changes only when the outcome would. A
 * block that acts whatever has happened meanwhile, such as an observer or a button, has no such input.
 */
final class BlockInput {
    /** No input lies more steps away. The farthest is a source behind a block beside the cell above a piston. */
    static final int REACH = 3;

    private static final int FULL_POWER = 15;
    private static final List<Face> SIDES = List.of(Face.values());

    private final World world;
    private final Signals signals;

    BlockInput(World world) {
        this.world = world;
        this.signals = world.signals();
    }

    /** The input of the block's scheduled tick or block event, or null. */
    IntSupplier ofWork(BlockPos pos, StateText state) {
        return switch (state.block()) {
            case "redstone_torch" -> () -> bit(signals.power(pos, Face.DOWN) > 0);
            case "redstone_wall_torch" ->
                () -> bit(signals.power(pos, state.facing().opposite()) > 0);
            case "redstone_lamp" -> () -> bit(isPowered(pos, null));
            case "piston", "sticky_piston" -> () -> bit(isPistonPowered(pos, state.facing()));
            case "repeater" -> () -> bit(repeaterSwitches(pos));
            case "comparator" -> () -> comparatorOutput(pos);
            case "dropper", "dispenser" -> () -> bit(holdsItems(pos));
            default -> falls(state.block()) ? () -> bit(Views.isAir(world.blockState(Face.DOWN.of(pos)))) : null;
        };
    }

    /**
     * The input that a busy block leaves for afterwards, or null. A repeater that is about to turn on does so in any
     * case, and a piston that is retracting finishes its move.
     */
    IntSupplier ofNextWork(BlockPos pos, StateText state) {
        return switch (state.block()) {
            case "repeater" -> () -> bit(powerBehind(pos, state.facing()) > 0);
            case "piston", "sticky_piston" -> ofWork(pos, state);
            default -> null;
        };
    }

    /** Whether the block's tick looks for entities on it. */
    static boolean sensesEntities(StateText state) {
        String block = state.block();
        return block.endsWith("_pressure_plate") || "detector_rail".equals(block) || "tripwire".equals(block);
    }

    private boolean isPowered(BlockPos pos, Face ignored) {
        for (Face side : SIDES) {
            if (side != ignored && signals.power(pos, side) > 0) {
                return true;
            }
        }
        return false;
    }

    private boolean isPistonPowered(BlockPos pos, Face facing) {
        return isPowered(pos, facing) || isPowered(Face.UP.of(pos), Face.DOWN);
    }

    private boolean repeaterSwitches(BlockPos pos) {
        StateText state = StateText.at(world, pos);
        return state.has("locked", "false") && (state.has("powered", "false") || powerBehind(pos, state.facing()) == 0);
    }

    private int comparatorOutput(BlockPos pos) {
        StateText state = StateText.at(world, pos);
        if (!"comparator".equals(state.block())) {
            return 0;
        }
        Face back = state.facing();
        int rear = comparatorRear(pos, back);
        int side = Math.max(
                comparatorSide(pos, back.clockwise()),
                comparatorSide(pos, back.clockwise().opposite()));
        if (side > rear) {
            return 0;
        }
        return state.has("mode", "subtract") ? rear - side : rear;
    }

    private int comparatorRear(BlockPos pos, Face back) {
        OptionalInt reading = signals.reading(pos, back);
        if (reading.isPresent()) {
            return reading.getAsInt();
        }
        int power = powerBehind(pos, back);
        BlockPos behind = back.of(pos);
        return power < FULL_POWER && signals.conducts(behind)
                ? signals.reading(behind, back).orElse(power)
                : power;
    }

    private int comparatorSide(BlockPos pos, Face side) {
        return switch (StateText.at(world, side.of(pos)).block()) {
            case "redstone_wire", "redstone_block", "repeater", "comparator", "observer" -> powerBehind(pos, side);
            default -> 0;
        };
    }

    /** A repeater or comparator reads dust even if it points elsewhere. */
    private int powerBehind(BlockPos pos, Face back) {
        StateText behind = StateText.at(world, back.of(pos));
        return "redstone_wire".equals(behind.block())
                ? Integer.parseInt(behind.properties().get("power"))
                : signals.power(pos, back);
    }

    private boolean holdsItems(BlockPos pos) {
        return signals.reading(Face.NORTH.of(pos), Face.SOUTH).orElse(0) > 0;
    }

    private static boolean falls(String block) {
        return block.endsWith("sand")
                || block.endsWith("gravel")
                || block.endsWith("anvil")
                || block.endsWith("_concrete_powder");
    }

    private static int bit(boolean set) {
        return set ? 1 : 0;
    }
}
