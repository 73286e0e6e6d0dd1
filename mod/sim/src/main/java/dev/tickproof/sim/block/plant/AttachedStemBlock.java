package dev.tickproof.sim.block.plant;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.Level;

/** A stem that bears a fruit. It straightens when the fruit goes, which an observer sees. */
final class AttachedStemBlock extends VegetationBlock {
    private final String fruit;

    AttachedStemBlock(String fruit) {
        super(Support.soil(fruit + "_stem"));
        this.fruit = fruit;
    }

    @Override
    public BlockState updateShape(Level level, BlockPos pos, BlockState state, Direction side, BlockState neighbour) {
        return side == state.get(FACING) && !neighbour.type().name().equals(fruit)
                ? BlockState.parse(fruit + "_stem[age=7]")
                : super.updateShape(level, pos, state, side, neighbour);
    }
}
