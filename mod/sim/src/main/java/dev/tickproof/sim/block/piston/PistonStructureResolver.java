package dev.tickproof.sim.block.piston;

import static dev.tickproof.sim.data.Property.EXTENDED;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.BlockType;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.PushReaction;
import dev.tickproof.sim.world.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The blocks that a piston would move and break, in the game's order, which decides the order of their landing. */
final class PistonStructureResolver {
    private static final int LIMIT = 12;
    private static final Set<BlockType> IMMOVABLE = Stream.of(
                    "obsidian", "crying_obsidian", "respawn_anchor", "reinforced_deepslate")
            .map(BlockType::of)
            .collect(Collectors.toSet());

    private final Level level;
    private final BlockPos piston;
    private final Direction motion;
    private final List<BlockPos> moved = new ArrayList<>();
    private final List<BlockPos> broken = new ArrayList<>();

    private PistonStructureResolver(Level level, BlockPos piston, Direction motion) {
        this.level = level;
        this.piston = piston;
        this.motion = motion;
    }

    /** Empty if the piston cannot move what is there. */
    static Optional<PistonStructureResolver> find(Level level, BlockPos piston, Direction facing, boolean extending) {
        PistonStructureResolver structure =
                new PistonStructureResolver(level, piston, extending ? facing : facing.opposite());
        return structure.collect(facing.of(piston, extending ? 1 : 2), extending)
                ? Optional.of(structure)
                : Optional.empty();
    }

    /** Whether a sticky piston can pull the block in a cell. */
    static boolean canPull(Level level, BlockPos pos, Direction facing) {
        return !level.getBlock(pos).isAir()
                && new PistonStructureResolver(level, pos, facing.opposite()).canMove(pos, false);
    }

    Direction motion() {
        return motion;
    }

    List<BlockPos> moved() {
        return moved;
    }

    List<BlockPos> broken() {
        return broken;
    }

    private boolean collect(BlockPos start, boolean extending) {
        if (!canMove(start, extending)) {
            return extending
                    && level.getBlock(start).type().pushReaction() == PushReaction.DESTROY
                    && broken.add(start);
        }
        if (!addBlockLine(start, extending)) {
            return false;
        }
        for (int i = 0; i < moved.size(); i++) {
            if (!addBranchingBlocks(moved.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Adds a block, those stuck behind it and those in front of it. False if the move is then impossible. */
    private boolean addBlockLine(BlockPos start, boolean pushed) {
        if (!canJoin(start, pushed) || moved.contains(start)) {
            return true;
        }
        int length = 1;
        while (length <= LIMIT && sticksBehind(motion.of(start, 1 - length))) {
            length++;
        }
        if (moved.size() + length > LIMIT) {
            return false;
        }
        int lineStart = moved.size();
        for (int behind = length - 1; behind >= 0; behind--) {
            moved.add(motion.of(start, -behind));
        }
        return addAhead(start, lineStart);
    }

    private boolean addAhead(BlockPos start, int lineStart) {
        for (BlockPos pos = motion.of(start); ; pos = motion.of(pos)) {
            int met = moved.indexOf(pos);
            if (met >= 0) {
                return reorderAtCollision(lineStart, met);
            }
            BlockState state = level.getBlock(pos);
            if (state.isAir()) {
                return true;
            }
            if (state.type().pushReaction() == PushReaction.DESTROY && hasRoom(pos)) {
                return broken.add(pos);
            }
            if (!canMove(pos, true) || pos.equals(piston) || moved.size() >= LIMIT) {
                return false;
            }
            moved.add(pos);
        }
    }

    /** Moves the newest line in front of the listed block that it ran into, then adds the side branches up to there. */
    private boolean reorderAtCollision(int lineStart, int met) {
        int length = moved.size() - lineStart;
        Collections.rotate(moved.subList(met, moved.size()), length);
        for (int i = 0; i <= met + length; i++) {
            if (!addBranchingBlocks(moved.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean addBranchingBlocks(BlockPos pos) {
        BlockState state = level.getBlock(pos);
        if (!isSticky(state)) {
            return true;
        }
        for (Direction side : Direction.ALL) {
            if (side.axis() != motion.axis()
                    && sticksTo(state, level.getBlock(pos, side))
                    && !addBlockLine(side.of(pos), false)) {
                return false;
            }
        }
        return true;
    }

    private boolean sticksBehind(BlockPos pos) {
        BlockPos behind = motion.of(pos, -1);
        return sticksTo(level.getBlock(pos), level.getBlock(behind)) && canJoin(behind, false);
    }

    private boolean canJoin(BlockPos pos, boolean pushed) {
        return !level.getBlock(pos).isAir() && canMove(pos, pushed) && !pos.equals(piston);
    }

    /** Whether a block can move without breaking. {@code pushed} is false if it is pulled or dragged along. */
    private boolean canMove(BlockPos pos, boolean pushed) {
        BlockState state = level.getBlock(pos);
        BlockType type = state.type();
        if (state.isAir()) {
            return Level.inBounds(pos);
        }
        if (!hasRoom(pos) || type.isUnbreakable() || type.hasBlockEntity() || IMMOVABLE.contains(type)) {
            return false;
        }
        if (PistonBaseBlock.is(state)) {
            return !state.get(EXTENDED);
        }
        return type.pushReaction() == PushReaction.NORMAL || (pushed && type.pushReaction() == PushReaction.PUSH_ONLY);
    }

    private boolean hasRoom(BlockPos pos) {
        return Level.inBounds(motion.of(pos));
    }

    private static boolean isSticky(BlockState state) {
        return state.is(Blocks.SLIME) || state.is(Blocks.HONEY);
    }

    /** Slime and honey stick to everything but each other. */
    private static boolean sticksTo(BlockState holder, BlockState held) {
        return isSticky(holder) && (held == holder || !isSticky(held));
    }
}
