package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.Snbt;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.Entity.RemovalReason;
import net.minecraft.world.entity.Relative;
import net.minecraft.world.entity.vehicle.boat.AbstractChestBoat;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecart;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecartContainer;
import net.minecraft.world.level.block.piston.PistonMovingBlockEntity;
import net.minecraft.world.level.portal.TeleportTransition;
import net.minecraft.world.phys.Vec3;
import org.junit.jupiter.api.Test;

class EntityTest extends AdapterFixture {
    private final AbstractMinecartContainer cart = new AbstractMinecartContainer(level);
    private final Entity pig = new Entity(level, "minecraft:pig");

    @Test
    void aViewIsLive() {
        GameEntity view = world.entity(add(pig).getUUID()).orElseThrow();
        assertThat(view.vehicle()).isEmpty();
        pig.snapTo(1, 2, 3, 0, 0);
        pig.setDeltaMovement(4, 5, 6);
        pig.startRiding(cart);

        assertThat(view.id()).isEqualTo(pig.getId());
        assertThat(view.type()).isEqualTo("minecraft:pig");
        assertThat(view.world()).isSameAs(world);
        assertThat(view.position()).isEqualTo(new dev.tickproof.core.game.Vec3(1, 2, 3));
        assertThat(view.velocity()).isEqualTo(new dev.tickproof.core.game.Vec3(4, 5, 6));
        assertThat(view.vehicle().map(GameEntity::uuid)).contains(cart.getUUID());
        assertThat(Nbt.read(view.nbt()).getUuid("UUID")).isEqualTo(pig.getUUID());
    }

    @Test
    void listsLiveEntitiesInTickOrderWithoutPlayers() {
        add(pig);
        addPlayer();
        Entity gone = add(new Entity(level, "minecraft:cow"));
        gone.setRemoved(RemovalReason.KILLED);
        add(cart);
        assertThat(world.entities()).map(GameEntity::uuid).containsExactly(pig.getUUID(), cart.getUUID());
        assertThat(Stream.of(ALEX, gone.getUUID(), UUID.randomUUID()).map(world::entity))
                .allMatch(Optional::isEmpty);
    }

    @Test
    void buildsRidersDepthFirstAndAddsOnlyWhenAsked() {
        List<GameEntity> built = world.build(nbt("{id:'a',Passengers:[{id:'b',Passengers:[{id:'c'}]},{id:'d'}]}"));
        assertThat(built).map(GameEntity::type).containsExactly("a", "b", "c", "d");
        assertThat(world.entities()).isEmpty();
        assertThat(during(() -> assertThat(world.add(built.get(1))).isTrue())).containsExactly("entityAdded(b, false)");
        assertThat(during(() -> assertThat(world.add(built.get(1))).isFalse())).isEmpty();
    }

    @Test
    void refusesAnEntityOrRiderThatTheGameLeavesOut() {
        for (String snbt : List.of("{id:'unknown'}", "{id:'a',Passengers:[{id:'unknown'}]}")) {
            assertThatThrownBy(() -> world.build(nbt(snbt)))
                    .isInstanceOf(GameRefusal.class)
                    .hasMessageContaining("unknown");
        }
    }

    @Test
    void reportsLoadedEntitiesAndNoPlayers() {
        assertThat(during(() -> level.entityManager.add(pig, true))).containsExactly("entityAdded(pig, true)");
        assertThat(during(() -> addPlayer().setRemoved(RemovalReason.KILLED))).isEmpty();
    }

    @Test
    void discardingSpillsNothingAndIsReportedOnce() {
        GameEntity view = game.view(add(cart));
        assertThat(during(() -> {
                    world.discard(view);
                    world.discard(view);
                }))
                .containsExactly("entityRemoving(chest_minecart, DISCARDED)");
        assertThat(cart.isRemoved()).isTrue();
    }

    @Test
    void aContainerIsReportedBeforeItSpills() {
        assertThat(during(() -> cart.remove(RemovalReason.KILLED)))
                .startsWith("entityRemoving(chest_minecart, KILLED)", "spilled");
        assertThat(during(() -> new AbstractChestBoat(level).remove(RemovalReason.KILLED)))
                .startsWith("entityRemoving(oak_chest_boat, KILLED)", "spilled");
    }

    @Test
    void aRidersTickLiesInsideItsVehicles() {
        add(pig).startRiding(add(cart));
        addPlayer();
        pig.onTick = () -> level.journal.add("oink");
        assertThat(during(level::tick))
                .containsExactly(
                        "enterEntityTick(chest_minecart)", "enterEntityTick(pig)", "oink", "leave()", "leave()");
    }

    @Test
    void reportsWhereATeleportReallyLeads() {
        assertThat(during(() -> pig.teleportTo(10, 20, 30))).containsExactly("entityTeleporting(pig, 10.0 20.0 30.0)");
        assertThat(during(
                        () -> pig.teleport(new TeleportTransition(new Vec3(1, 2, 3), Set.of(Relative.X, Relative.Z)))))
                .containsExactly("entityTeleporting(pig, 11.0 2.0 33.0)");
    }

    @Test
    void reportsShovesAndLaunchesWithoutChangingThem() {
        PistonMovingBlockEntity block = new PistonMovingBlockEntity(pig);
        assertThat(during(block::shove)).containsExactly("entityPushed(pig)");
        assertThat(during(block::launch)).containsExactly("entityPushed(pig)");
        assertThat(List.of(pig.position().y, pig.getDeltaMovement().y)).containsExactly(0.5, 1.0);
    }

    @Test
    void reportsCartsThatMetWithTheirEarlierVelocities() {
        AbstractMinecart other = new AbstractMinecart(level, "minecraft:minecart");
        other.setDeltaMovement(0, 0, 0.25);
        inHook = _ -> assertThat(other.getDeltaMovement().x).isEqualTo(1);
        assertThat(during(() -> cart.push(other)))
                .containsExactly("cartsCollided(chest_minecart, 0.0 0.0 0.0, minecart, 0.0 0.0 0.25)");
        assertThat(during(() -> cart.push(pig))).isEmpty();
    }

    private static byte[] nbt(String snbt) {
        return Nbt.write(Snbt.parseCompound(snbt));
    }
}
