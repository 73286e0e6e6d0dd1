package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Places many blocks, in the order and with the updates of the game's {@code StructureTemplate.placeInWorld}. */
final class StructurePlacer {
    private static final Comparator<Piece> ORDER = Comparator.comparingInt(Piece::group)
            .thenComparingInt(piece -> piece.pos().y())
            .thenComparingInt(piece -> piece.pos().x())
            .thenComparingInt(piece -> piece.pos().z());

    private final Level level;
    private final List<Piece> pieces = new ArrayList<>();

    /** Reads and checks every block, so that a refusal leaves the world as it was. */
    StructurePlacer(Level level, List<PlacedBlock> blocks) {
        this.level = level;
        Map<String, BlockState> states = new HashMap<>();
        for (PlacedBlock block : blocks) {
            if (!Level.inBounds(block.pos())) {
                throw new GameRefusal("Block " + block.pos() + " is outside the world, which spans y = " + Level.MIN_Y
                        + " to " + Level.MAX_Y);
            }
            BlockState state =
                    states.computeIfAbsent(block.state(), text -> Behaviours.requireModelled(BlockState.parse(text)));
            Optional<CompoundTag> nbt = block.nbt().map(Nbt::read);
            nbt.ifPresent(data -> level.blockEntities().check(state, data));
            pieces.add(new Piece(block.pos(), state, nbt));
        }
    }

    void place(Placement placement) {
        if (placement == Placement.SILENT) {
            pieces.forEach(piece -> write(piece, UpdateFlags.SILENT));
            return;
        }
        pieces.sort(ORDER);
        List<Piece> placed = new ArrayList<>();
        for (Piece piece : pieces) {
            if (write(piece, UpdateFlags.NORMAL)) {
                placed.add(piece);
            }
        }
        if (placement == Placement.PASTE) {
            updateShapeAtEdge(placed.stream().map(Piece::pos).collect(Collectors.toSet()));
        }
        for (Piece piece : placed) {
            if (placement == Placement.PASTE) {
                refit(piece.pos());
            }
            if (piece.nbt().isPresent() && level.blockEntities().get(piece.pos()) != null) {
                level.updates().comparators(piece.pos(), piece.state().type());
            }
        }
    }

    private boolean write(Piece piece, int flags) {
        BlockPos pos = piece.pos();
        if (piece.nbt().isPresent()) {
            // Data replaces whatever the cell held, without spilling it.
            level.blockEntities().remove(pos);
        }
        boolean changed = level.setBlock(pos, piece.state(), flags);
        if (level.getBlock(pos).is(piece.state().type())) {
            piece.nbt().ifPresent(nbt -> level.blockEntities().load(pos, nbt));
        }
        return changed || piece.nbt().isPresent();
    }

    /** Exchanges shape updates between the structure's outer blocks and their neighbours, one axis at a time. */
    private void updateShapeAtEdge(Set<BlockPos> inside) {
        for (Direction side : List.of(Direction.NORTH, Direction.DOWN, Direction.WEST)) {
            Axis axis = side.axis();
            Comparator<BlockPos> sweep =
                    along(axis.next()).thenComparing(along(axis.next().next())).thenComparing(along(axis));
            for (BlockPos pos : inside.stream().sorted(sweep).toList()) {
                for (Direction face : List.of(side, side.opposite())) {
                    if (!inside.contains(face.of(pos))) {
                        BlockState outer = level.getBlock(pos, face);
                        BlockState inner = updateShape(pos, level.getBlock(pos), face, outer);
                        updateShape(face.of(pos), outer, face.opposite(), inner);
                    }
                }
            }
        }
    }

    private BlockState updateShape(BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        BlockState updated = level.updates().reshaped(pos, state, side, neighbour);
        if (updated != state) {
            level.setBlock(pos, updated, UpdateFlags.SHAPES_ONLY);
        }
        return updated;
    }

    private void refit(BlockPos pos) {
        BlockState fitted = level.updates().fitted(pos, level.getBlock(pos));
        level.setBlock(pos, fitted, UpdateFlags.NO_SHAPES);
        level.updates().around(pos, fitted.type());
    }

    private static Comparator<BlockPos> along(Axis axis) {
        return Comparator.comparingDouble(pos -> axis.of(pos.x(), pos.y(), pos.z()));
    }

    private record Piece(BlockPos pos, BlockState state, Optional<CompoundTag> nbt) {
        /** Full cubes go first and blocks with data last. A shulker box can open, so it does not count as a cube. */
        int group() {
            if (nbt.isPresent()) {
                return 2;
            }
            return state.collision().isCube() && !state.type().blockEntity().equals("minecraft:shulker_box") ? 0 : 1;
        }
    }
}
