package dev.tickproof.sim.item;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.sim.data.Direction;

/** One right-click on a block, by a player in survival mode, with the stack in the player's hand. */
public final class UseOnContext {
    private final Actor actor;
    private final BlockPos pos;
    private final Direction face;

    private ItemStack held;

    public UseOnContext(Actor actor, BlockPos pos, Face face, ItemStack held) {
        this.actor = actor;
        this.pos = pos;
        this.face = Direction.valueOf(face.name());
        this.held = held;
    }

    public Actor actor() {
        return actor;
    }

    /** The block that was clicked. */
    public BlockPos pos() {
        return pos;
    }

    public Direction face() {
        return face;
    }

    /** Where the click hits: the middle of that face of the cell. */
    public Vec3 point() {
        return pos.centre().add(face.times(0.5));
    }

    /** What the hand holds now, which may be {@link ItemStack#EMPTY}. */
    public ItemStack held() {
        return held;
    }

    /** Takes one item out of the hand, and returns it. */
    public ItemStack takeOne() {
        ItemStack one = held.withCount(1);
        held = held.withCount(held.count() - 1);
        return one;
    }

    /** Gives the player a stack. It is kept only if the hand is free, since an operator has no other slots. */
    public void give(ItemStack stack) {
        if (held.isEmpty()) {
            held = stack;
        }
    }

    /** Trades one held item for another, as when a bucket is filled. */
    public void exchange(ItemStack result) {
        takeOne();
        give(result);
    }
}
