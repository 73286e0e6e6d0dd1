package dev.tickproof.sim.block.storage;

import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.Transfers;
import dev.tickproof.sim.item.use.BlockSource;

/** A dispenser that never uses an item. It passes it into a container ahead, or throws it. */
public final class DropperBlock extends DispenserBlock {
    @Override
    void dispenseFrom(BlockSource source) {
        Container target = Transfers.containerAt(source.level(), source.front().centre());
        source.transfer(
                target,
                () -> target == null
                        ? source.throwOne()
                        : source.consumeIf(Transfers.insert(
                                        source.one(),
                                        target,
                                        source.slots(),
                                        source.facing().opposite())
                                == 0));
    }
}
