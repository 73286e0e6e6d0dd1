package dev.tickproof.sim.item.use;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.block.rail.RailShape;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.EntityType;
import dev.tickproof.sim.data.GameData;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.Collisions;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.item.UseOnContext;
import dev.tickproof.sim.world.Level;

/** Items that become an entity: the game's {@code MinecartItem} and {@code ArmorStandItem}. */
final class EntityItems {
    private EntityItems() {}

    /** Puts a held cart on the clicked rail. */
    static boolean placeCart(Level level, UseOnContext click) {
        BlockState rail = level.getBlock(click.pos());
        return BaseRailBlock.is(rail)
                && spawn(
                        level,
                        click.takeOne(),
                        floorOf(click.pos()).add(0, RailShape.of(rail).isSlope() ? 0.5625 : 0.0625, 0),
                        0);
    }

    /** Puts a held armor stand into free space beside or above the clicked block, facing the player. */
    static boolean placeArmorStand(Level level, UseOnContext click) {
        BlockPos pos = level.getBlock(click.pos()).type().isReplaceable()
                ? click.pos()
                : click.face().of(click.pos());
        EntityType kind = GameData.get().entity("armor_stand");
        Aabb space = Aabb.standing(floorOf(pos), kind.width(), kind.height());
        if (click.face() == Direction.DOWN
                || Collisions.overlapsBlocks(level, space)
                || !level.entityManager().within(space).isEmpty()) {
            return false;
        }
        float yaw = (float) Math.floor((GameMath.wrapDegrees(click.actor().yaw() - 180) + 22.5f) / 45) * 45;
        return spawn(level, click.takeOne(), floorOf(pos), yaw);
    }

    /** Adds the entity of the same id as an item, with the item's name. False if the world refuses it. */
    static boolean spawn(Level level, ItemStack stack, Vec3 at, float yaw) {

        CompoundTag data = new CompoundTag().putFloats("Rotation", yaw, 0);
        if (stack.components().contains("minecraft:entity_data")) {
            level.notModelled(at.cell(), "an item would give its entity_data to the entity");
        }
        return level.summon(stack.item().id(), at, BlockItem.named(data, stack)).isPresent();
    }

    static Vec3 floorOf(BlockPos cell) {
        return cell.centre().add(0, -0.5, 0);
    }
}
