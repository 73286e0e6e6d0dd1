package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.Face;
import dev.tickproof.fabric.game.Convert;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;
import net.minecraft.world.CompoundContainer;
import net.minecraft.world.Container;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecartContainer;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.block.entity.HopperBlockEntity;
import org.junit.jupiter.api.Test;

class ItemTest extends AdapterFixture {
    private static final BlockPos AT = new BlockPos(1, 2, 3);
    private static final ResourceKey<?> LOOT = new ResourceKey<>(new Identifier("minecraft:chests/igloo_chest"));

    private final AbstractMinecartContainer cart = new AbstractMinecartContainer(level);

    @Test
    void aStampIsZeroOnlyWhereThereIsNoContainer() {
        assertThat(world.inventoryStamp(Convert.toCore(AT))).isZero();
        assertThat(game.view(new Entity(level, "minecraft:pig")).inventoryStamp())
                .isZero();
        addChest(AT);
        assertThat(world.inventoryStamp(Convert.toCore(AT))).isNotZero();
        assertThat(game.view(cart).inventoryStamp()).isNotZero();
    }

    @Test
    void aStampChangesWithTheItemTheCountAndTheSlot() {
        assertThat(List.of(
                        stamp(0, "stone", 0),
                        stamp(0, "stone", 1),
                        stamp(0, "stone", 2),
                        stamp(0, "dirt", 1),
                        stamp(1, "stone", 1),
                        stamp(1, "stone", 2)))
                .doesNotHaveDuplicates();
        assertThat(stamp(0, "stone", 1)).isEqualTo(stamp(0, "stone", 1));
    }

    @Test
    void aStampDoesNotRollALootTable() {
        HopperBlockEntity chest = addChest(AT);
        long empty = world.inventoryStamp(Convert.toCore(AT));
        chest.lootTable = LOOT;
        cart.lootTable = LOOT;
        assertThat(world.inventoryStamp(Convert.toCore(AT))).isNotIn(0L, empty);
        assertThat(game.view(cart).inventoryStamp()).isNotZero();
        assertThat(chest.lootTable).isSameAs(LOOT);
        assertThat(cart.lootTable).isSameAs(LOOT);
    }

    @Test
    void aTransferSaysWhetherItMovedAnything() {
        HopperBlockEntity hopper = addChest(AT);
        Runnable transfer = () -> HopperBlockEntity.addItem(cart, hopper, new ItemStack("stone", 64), null);
        assertThat(during(transfer))
                .containsExactly("enterTransfer(overworld, chest_minecart, 1 2 3)", "itemsMoved()", "leave()");
        assertThat(during(transfer)).containsExactly("enterTransfer(overworld, chest_minecart, 1 2 3)", "leave()");
    }

    @Test
    void aPickupIsOneTransferEvenWhenPartOfTheStackStays() {
        HopperBlockEntity hopper = addChest(AT);
        hopper.slot = new ItemStack("stone", 63);
        ItemEntity item = new ItemEntity(level, new ItemStack("stone", 2));
        assertThat(during(() ->
                        assertThat(HopperBlockEntity.addItem(hopper, item)).isFalse()))
                .containsExactly("enterTransfer(overworld, item, 1 2 3)", "itemsMoved()", "leave()");
    }

    @Test
    void aComparatorsReadingDoesNotRollALootTable() {
        var reader = Convert.toCore(AT).offset(0, 0, 1);
        assertThat(world.signals().reading(reader, Face.NORTH)).isEmpty();
        HopperBlockEntity chest = addChest(AT);
        chest.slot = new ItemStack("stone", 7);
        assertThat(world.signals().reading(reader, Face.NORTH)).hasValue(7);
        chest.lootTable = LOOT;
        assertThat(world.signals().reading(reader, Face.NORTH)).isPresent();
        assertThat(chest.lootTable).isSameAs(LOOT);
    }

    @Test
    void aDoubleChestIsTheHalfThatTheOtherEndTouches() {
        Container chest = new CompoundContainer(addChest(AT), addChest(new BlockPos(2, 2, 3)));
        HopperBlockEntity hopper = addChest(new BlockPos(2, 1, 3));
        cart.snapTo(1.5, 1, 3.5, 0, 0);
        assertThat(during(() -> HopperBlockEntity.addItem(chest, hopper, new ItemStack("stone", 1), null)))
                .startsWith("enterTransfer(overworld, 2 2 3, 2 1 3)");
        assertThat(during(() -> HopperBlockEntity.addItem(cart, chest, new ItemStack("stone", 1), null)))
                .startsWith("enterTransfer(overworld, chest_minecart, 1 2 3)");
    }

    @Test
    void anEndThatIsNeitherBlockNorEntityIsNull() {
        Container composter = (Container) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Container.class}, (_, _, _) -> null);
        HopperBlockEntity hopper = addChest(AT);
        assertThat(during(() -> HopperBlockEntity.addItem(composter, hopper, new ItemStack("stone", 1), null)))
                .startsWith("enterTransfer(overworld, null, 1 2 3)");
    }

    private long stamp(int slot, String item, int count) {
        Arrays.fill(cart.slots, ItemStack.EMPTY);
        cart.slots[slot] = new ItemStack(item, count);
        return game.view(cart).inventoryStamp();
    }
}
