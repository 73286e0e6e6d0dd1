package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviour;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.HashOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The 42 neighbour updates after dust changes power: around it and around each of its neighbours, those seven in hash
 * order. They reach only 25 cells. A repeat is left out if no block has changed since, as it could have no effect.
 */
final class DustWave implements UpdateQueue.Batch {
    private static final List<BlockPos> CENTRES = centres();

    /** The cells, as offsets from the dust. */
    private static final BlockPos[] CELLS =
            CENTRES.stream().flatMap(DustWave::around).distinct().toArray(BlockPos[]::new);

    /** For each centre, the six cells around it in the order of their updates. */
    private static final int[][] TARGETS = CENTRES.stream()
            .map(centre -> around(centre).mapToInt(List.of(CELLS)::indexOf).toArray())
            .toArray(int[][]::new);

    private final Level level;
    private final UpdateQueue queue;
    private final BlockPos dust;
    private final int[] order = new int[CENTRES.size()];
    private int next;
    private int updatedCells;
    private long writesSeen;

    DustWave(Level level, UpdateQueue queue, BlockPos dust) {
        this.level = level;
        this.queue = queue;
        this.dust = dust;
        for (int i = 0; i < order.length; i++) {
            BlockPos centre = CENTRES.get(i);
            order[i] =
                    HashOrder.bucket(dust.x() + centre.x(), dust.y() + centre.y(), dust.z() + centre.z()) * order.length
                            + i;
        }
        Arrays.sort(order);
    }

    @Override
    public boolean runNext() {
        int count = order.length * 6;
        while (next < count && !queue.hasRequests()) {
            update(TARGETS[order[next / 6] % order.length][next % 6]);
            next++;
        }
        return next < count;
    }

    private void update(int cell) {
        if (writesSeen != level.grid().writes()) {
            writesSeen = level.grid().writes();
            updatedCells = 0;
        }
        if ((updatedCells & 1 << cell) != 0) {
            return;
        }
        updatedCells |= 1 << cell;
        BlockPos offset = CELLS[cell];
        BlockState state = level.grid().get(dust.x() + offset.x(), dust.y() + offset.y(), dust.z() + offset.z());
        Behaviour behaviour = Behaviours.of(state);
        if (behaviour != Behaviour.INERT) {
            behaviour.neighbourChanged(
                    level, dust.offset(offset.x(), offset.y(), offset.z()), state, Blocks.REDSTONE_WIRE);
        }
    }

    private static List<BlockPos> centres() {
        BlockPos own = new BlockPos(0, 0, 0);
        return Stream.concat(Stream.of(own), Direction.ALL.stream().map(side -> side.of(own)))
                .toList();
    }

    private static Stream<BlockPos> around(BlockPos centre) {
        return Stream.of(Updates.NEIGHBOUR_ORDER).map(side -> side.of(centre));
    }
}
