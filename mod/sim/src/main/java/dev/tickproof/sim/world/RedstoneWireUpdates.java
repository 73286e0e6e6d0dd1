package dev.tickproof.sim.world;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.block.Behaviours;
import dev.tickproof.sim.block.BlockBehaviour;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Blocks;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.HashOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The 42 neighbour updates after dust changes power: around it and around each of its neighbours, in hash order. */
final class RedstoneWireUpdates implements CollectingNeighborUpdater.Batch {
    private static final int CENTRES = 7;
    private static final int CENTRE_BITS = 3;
    private static final int AROUND = 6;

    private static final BlockPos[] CENTRE_OFFSETS = centres().toArray(BlockPos[]::new);

    /** For each centre, the offsets of the six cells around it, in the order of their updates. */
    private static final BlockPos[][] TARGETS = Stream.of(CENTRE_OFFSETS)
            .map(centre -> around(centre).toArray(BlockPos[]::new))
            .toArray(BlockPos[][]::new);

    private final Level level;
    private final CollectingNeighborUpdater queue;
    private final WaveMemory memory;
    private final BlockPos dust;
    /** Each centre's hash bucket, with its number in the lowest bits. */
    private final int[] order = new int[CENTRES];

    private int next;

    RedstoneWireUpdates(Level level, CollectingNeighborUpdater queue, WaveMemory memory, BlockPos dust) {
        this.level = level;
        this.queue = queue;
        this.memory = memory;
        this.dust = dust;
        for (int i = 0; i < CENTRES; i++) {
            BlockPos centre = CENTRE_OFFSETS[i];
            int bucket = HashOrder.bucket(dust.x() + centre.x(), dust.y() + centre.y(), dust.z() + centre.z());
            order[i] = bucket << CENTRE_BITS | i;
        }
        Arrays.sort(order);
    }

    @Override
    public boolean runNext() {
        while (next < CENTRES * AROUND && !queue.hasRequests()) {
            BlockPos offset = TARGETS[order[next / AROUND] & (1 << CENTRE_BITS) - 1][next % AROUND];
            update(dust.x() + offset.x(), dust.y() + offset.y(), dust.z() + offset.z());
            next++;
        }
        return next < CENTRES * AROUND;
    }

    private void update(int x, int y, int z) {
        if (memory.isFirst(x, y, z, level.grid().writes() + queue.chains())) {
            BlockState state = level.grid().get(x, y, z);
            BlockBehaviour behaviour = Behaviours.of(state);
            if (behaviour != BlockBehaviour.INERT) {
                behaviour.neighborChanged(level, new BlockPos(x, y, z), state, Blocks.REDSTONE_WIRE);
            }
        }
    }

    private static List<BlockPos> centres() {
        BlockPos own = new BlockPos(0, 0, 0);
        return Stream.concat(Stream.of(own), Direction.ALL.stream().map(side -> side.of(own)))
                .toList();
    }

    private static Stream<BlockPos> around(BlockPos centre) {
        return Stream.of(NeighborUpdater.NEIGHBOUR_ORDER).map(side -> side.of(centre));
    }
}
