package dev.tickproof.sim.item.use;

import static dev.tickproof.sim.data.Property.FACING;

import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.block.rail.BaseRailBlock;
import dev.tickproof.sim.block.rail.RailShape;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.Axis;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.data.GameMath;
import dev.tickproof.sim.entity.ArmorStand;
import dev.tickproof.sim.fluid.Buckets;
import dev.tickproof.sim.item.ItemStack;
import dev.tickproof.sim.world.Level;
import java.util.Set;

/** What a dispenser does with each item. Most are thrown, and those whose use is not modelled say so. */
public final class DispenseItemBehavior {
    /** These always leave the dispenser, as an entity that is not modelled. */
    private static final String LAUNCHED =
            ".*(arrow|_spawn_egg)|(blue_|brown_)?egg|snowball|experience_bottle|lingering_potion|firework_rocket|(fire|wind)_charge|tnt";

    private static final Set<String> TOOLS = Set.of("bone_meal", "brush", "flint_and_steel", "shears");
    private static final double POTION_SPEED = 1.375;
    private static final double POTION_SPREAD = 0.0172275 * 3;

    private DispenseItemBehavior() {}

    /** Uses one item of the chosen slot. False if it stays there. */
    public static boolean dispense(BlockSource source) {
        String name = source.one().name();
        if (name.matches(LAUNCHED)) {
            return source.consumeIf(notModelled(source));
        }
        if (TOOLS.contains(name) || actsOnBlock(source, name)) {
            notModelled(source);
            return false;
        }
        if (name.equals("bucket")) {
            return Buckets.pickUp(source.level(), source.front())
                    .map(source::exchange)
                    .orElseGet(source::throwOne);
        }
        if (BucketItem.isFull(source.one())) {
            return BucketItem.emptyContents(source.level(), source.front(), source.one())
                    ? source.exchange(ItemStack.of("bucket"))
                    : source.throwOne();
        }
        if (name.endsWith("shulker_box")) {
            return source.consumeIf(placeShulkerBox(source));
        }
        if (name.endsWith("minecart")) {
            return placeCart(source);
        }
        return switch (name) {
            case "armor_stand" ->
                source.consumeIf(EntityItems.spawn(
                        source.level(),
                        source.one(),
                        EntityItems.floorOf(source.front()),
                        source.facing().yaw()));
            case "splash_potion" -> source.consumeIf(throwPotion(source));
            case "carved_pumpkin", "wither_skeleton_skull" -> source.consumeIf(equip(source));
            default -> source.consumeIf(equip(source)) || source.throwOne();
        };
    }

    /** Whether the item has a use of its own on what is in front, where it would otherwise be thrown or worn. */
    private static boolean actsOnBlock(BlockSource source, String item) {
        BlockState front = source.level().getBlock(source.front());
        BlockState below = source.level().getBlock(source.front(), Direction.DOWN);
        String block = front.type().name();
        return switch (item) {
            case "glass_bottle" -> front.fluid().isWater() || front.type().isIn("beehives");
            case "glowstone" -> block.equals("respawn_anchor");
            case "honeycomb" -> block.matches("(?!waxed_).*(copper|lightning_rod).*");
            case "potion" -> front.type().isIn("convertable_to_mud");
            case "carved_pumpkin" ->
                front.isAir()
                        && BlockItem.touches(
                                source.level(),
                                source.front(),
                                type -> type.name().matches("(snow|iron)_block") || type.isIn("copper"));
            case "wither_skeleton_skull" ->
                front.isAir()
                        && BlockItem.touches(
                                source.level(), source.front(), type -> type.isIn("wither_summon_base_blocks"));
            default ->
                item.matches(".*_(boat|raft)")
                        && (front.isAir() ? below : front).fluid().isWater();
        };
    }

    private static boolean notModelled(BlockSource source) {
        source.level()
                .notModelled(
                        source.pos(),
                        "a dispenser would use " + source.one().item().id());
        return true;
    }

    /** A box opens upward if it stands on something, and otherwise away from the dispenser. */
    private static boolean placeShulkerBox(BlockSource source) {
        Level level = source.level();
        Direction opening = level.getBlock(source.front(), Direction.DOWN).isAir() ? source.facing() : Direction.UP;
        BlockState box = BlockState.parse(source.one().item().block()).with(FACING, opening);
        return level.getBlock(source.front()).type().isReplaceable()
                && BlockItem.put(level, source.front(), box, source.one());
    }

    /** A cart goes on the rail in front, or on the one below that. */
    private static boolean placeCart(BlockSource source) {
        BlockState front = source.level().getBlock(source.front());
        BlockState rail = front.isAir() ? source.level().getBlock(source.front(), Direction.DOWN) : front;
        if (!BaseRailBlock.is(rail)) {
            return source.throwOne();
        }
        boolean slope = RailShape.of(rail).isSlope();
        double height = !front.isAir() ? (slope ? 0.6 : 0.1) : slope && source.facing() != Direction.DOWN ? -0.4 : -0.9;
        Vec3 at = Axis.Y.set(
                source.pos().centre().add(source.facing().times(1.125)),
                source.front().y() + height);
        return source.consumeIf(EntityItems.spawn(source.level(), source.one(), at, 0));
    }

    private static boolean throwPotion(BlockSource source) {
        Vec3 velocity = GameMath.scatter(
                        source.level().random(), source.facing().times(1), POTION_SPREAD)
                .scale(POTION_SPEED);
        CompoundTag data = new CompoundTag()
                .put("Item", source.one().writeTo(new CompoundTag()))
                .putDoubles("Motion", velocity.x(), velocity.y(), velocity.z());
        return source.level()
                .summon("splash_potion", source.mouth().add(0, 0.1, 0), data)
                .isPresent();
    }

    private static boolean equip(BlockSource source) {
        return source.level().entityManager().within(Aabb.UNIT.at(source.front()), ArmorStand.class).stream()
                .anyMatch(stand -> stand.equip(source.one()));
    }
}
