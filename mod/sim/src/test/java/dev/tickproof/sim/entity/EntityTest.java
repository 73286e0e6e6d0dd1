package dev.tickproof.sim.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.world.EntityManager;
import dev.tickproof.sim.world.TestLevel;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entities: their motion beyond what traces show, their riders and their orders. */
class EntityTest {
    private final TestLevel bench = new TestLevel().floor();

    @Test
    void aFuelledFurnaceCartShovesAnotherAlongTheTrack() {
        IntStream.range(0, 20).forEach(x -> bench.set(x, 0, 0, "rail"));
        Entity furnace = bench.summon("furnace_minecart", 0.5, 0, 0.5, "{Fuel:200s,PushX:0.5d}");
        Entity wagon = bench.summon("chest_minecart", 3.5, 0, 0.5, "{}");

        bench.step(40);

        assertThat(furnace.position().x()).isBetween(7.0, 8.5);
        assertThat(wagon.position().x()).isGreaterThan(furnace.position().x());
    }

    @Test
    void aRiderStaysInItsSeatUntilAnActivatorRailEjectsIt() {
        bench.set(0, 0, 0, "activator_rail");
        Entity cart = bench.summon("minecart", 0.5, 0, 0.5, "{Passengers:[{id:'armor_stand'}]}");
        Entity rider = bench.step(3).level.entityManager().inTickOrder().getLast();
        assertThat(rider.vehicle()).contains(cart);
        assertThat(rider.position()).isEqualTo(cart.position().add(0, 0.1875, 0));

        bench.set(1, 0, 0, "redstone_block").step(1);
        assertThat(rider.vehicle()).isEmpty();
    }

    @Test
    void honeyCarriesWhatStandsOnIt() {
        bench.set(0, 2, 0, "piston[facing=east]").set(1, 2, 0, "honey_block");
        Entity stand = bench.summon("armor_stand", 1.5, 3, 0.5, "{}");

        bench.step(5).set(-1, 2, 0, "redstone_block").step(4);

        assertThat(stand.position()).isEqualTo(new Vec3(2.5, 2.9375, 0.5));
    }

    @Test
    void anItemBouncesOnSlimeAndLeavesABlockThatBuriesIt() {
        Entity item = bench.set(0, 0, 0, "slime_block")
                .summon("item", 0.5, 1.1, 0.5, "{Item:{id:'stone'},Motion:[0d,-1d,0d]}");
        bench.step(1);
        assertThat(item.velocity().y()).isBetween(0.7, 0.9);

        item.teleport(new Vec3(0.5, 0.3, 0.5), 0, 0);
        bench.step(20);
        assertThat(item.box().intersects(Aabb.UNIT)).isFalse();
    }

    @Test
    void anItemIsGoneAfterFiveMinutes() {
        bench.summon("item", 0.5, 0, 0.5, "{Item:{id:'stone'},Age:5990s}");

        assertThat(bench.step(9).looseItems()).hasSize(1);
        assertThat(bench.step(1).looseItems()).isEmpty();
    }

    @Test
    void sandDropsAsAnItemOnATorch() {
        bench.set(0, 0, 0, "torch").set(0, 4, 0, "sand").step(30).expect(0, 0, 0, "torch");

        assertThat(bench.looseItems()).containsExactly("1 minecraft:sand");
    }

    @Test
    void aKilledCartSpillsAndADiscardedOneDoesNot() {
        String data = "{Items:[{id:'stone',count:5}]}";
        bench.level.discard(bench.summon("chest_minecart", 0, 0, 0, data));
        assertThat(bench.looseItems()).isEmpty();

        bench.summon("chest_minecart", 0, 0, 0, data).kill();
        assertThat(bench.looseItems()).containsExactly("5 minecraft:stone");
    }

    @Test
    void theThreeOrdersCanDiffer() {
        Entity north = bench.summon("minecart", 0.5, 0, -5, "{}");
        Entity south = bench.summon("minecart", 0.5, 0, 5, "{}");
        Entity west = bench.summon("minecart", -5, 0, 5, "{}");
        EntityManager entityManager = bench.level.entityManager();

        bench.level.setChunkForced(new ChunkPos(0, -1), false);
        bench.level.setChunkForced(new ChunkPos(0, -1), true);

        assertThat(entityManager.inLookupOrder()).containsExactly(north, south, west);
        assertThat(entityManager.inTickOrder()).containsExactly(south, west, north);
        assertThat(entityManager.within(Aabb.UNIT.grow(5))).containsExactly(west, south, north);
        assertThat(entityManager.within(Aabb.UNIT.grow(1e12))).containsExactly(west, south, north);
    }

    @Test
    void nothingMovesOutsideForcedChunksUntilTheyAreForced() {
        Entity cart = bench.set(200, 5, 0, "sand").summon("minecart", 205, 5, 0, "{}");
        bench.step(10).expect(200, 5, 0, "sand");
        assertThat(bench.level.entity(cart.uuid())).isEmpty();

        bench.level.setChunkForced(cart.cell().chunk(), true);
        bench.step(1).expect(200, 5, 0, "air");
        assertThat(cart.position().y()).isEqualTo(4.96);
    }

    @Test
    void aLineOfSightStopsAtACartBeforeTheFloor() {
        Entity cart = bench.summon("minecart", 0, 0, 0, "{}");
        Actor above =
                new Actor("Tester", new UUID(0, 1), "minecraft:overworld", Vec3.ZERO, new Vec3(0.1, 3, 0.1), 0, 90);

        assertThat(bench.level.look(above, 5).orElseThrow())
                .isInstanceOfSatisfying(
                        Hit.OnEntity.class, hit -> assertThat(hit.entity()).isSameAs(cart));
    }

    @Test
    void aUuidInUseIsNeitherAddedTwiceNorDrawn() {
        UUID wouldBeDrawn = new TestLevel().summon("minecart", 0, 0, 0, "{}").uuid();
        CompoundTag data = new CompoundTag().putUuid("UUID", wouldBeDrawn);

        assertThat(bench.level.summon("minecart", Vec3.ZERO, data)).isPresent();
        assertThat(bench.level.summon("minecart", Vec3.ZERO, data)).isEmpty();
        assertThat(bench.summon("minecart", 0, 0, 0, "{}").uuid()).isNotEqualTo(wouldBeDrawn);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        tnt          | {}                             | does not model the entity minecraft:tnt
        cart         | {}                             | Unknown entity type 'minecraft:cart'
        minecart     | {Passengers:[{id:'pig'}]}      | does not model the entity minecraft:pig
        minecart     | {Pos:[double(NaN),0d,0d]}      | Pos must be finite
        """)
    void refusesByName(String type, String data, String message) {
        assertThatThrownBy(() -> bench.summon(type, 0, 0, 0, data))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining(message);
        assertThat(bench.level.entities()).isEmpty();
    }

    @Test
    void refusesDataThatASaveCouldNotHold() {
        String deep = "{data:".repeat(510) + "1" + "}".repeat(510);

        assertThatThrownBy(() -> bench.summon("minecart", 0, 0, 0, deep))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("could not be saved");
    }
}
