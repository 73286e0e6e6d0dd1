package dev.tickproof.sim.world;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.sim.entity.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the engine with the real-game recordings, bit for bit. */
class RecordingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"two-carts-one-press", "three-carts-four-presses", "five-cart-program", "use-while-frozen"})
    void replaysEverySampleBlockAndEvent(String name) {
        JsonObject recording = Rom.recording(name);
        Rom rom = new Rom(Rom.objects(recording, "carts").size());
        Map<GameEntity, String> removals = new HashMap<>();
        rom.bench.level.setHooks(new Hooks() {
            @Override
            public void entityRemoving(GameEntity entity, String reason) {
                removals.put(entity, reason);
            }
        });
        for (int tick = 0; tick < 1900; tick++) {
            removals.clear();
            List<Entity> stacked =
                    rom.carts.stream().filter(RecordingsTest::isInStack).toList();
            rom.bench.step(1);
            at(recording, "inputs", tick).forEach(_ -> rom.press());
            at(recording, "samples", tick).forEach(sample -> compare(rom, sample));
            for (JsonObject block : at(recording, "blocks", tick)) {
                BlockPos pos = Rom.vector(block.get("pos")).cell();
                assertThat(rom.bench.is(
                                pos.x(), pos.y(), pos.z(), block.get("is").getAsString()))
                        .as("%s", block)
                        .isEqualTo(block.get("holds").getAsBoolean());
            }
            for (JsonObject event : at(recording, "events", tick)) {
                Entity cart = compare(rom, event);
                if (event.has("reason")) {
                    assertThat(removals).containsEntry(cart, event.get("reason").getAsString());
                } else {
                    assertThat(stacked).contains(cart);
                    assertThat(isInStack(cart)).isFalse();
                }
            }
        }
    }

    @Test
    void addsAsManyEntitiesAsTheFiveCartRun() {
        JsonObject recording = Rom.recording("five-cart-program");
        Rom rom = new Rom(5);
        for (int i = 0; i < 5; i++) {
            fill(rom.carts.get(i), Rom.objects(recording, "carts").get(i));
        }
        List<GameEntity> added = new ArrayList<>(rom.carts);
        rom.bench.level.setHooks(new Hooks() {
            @Override
            public void entityAdded(GameEntity entity, boolean loaded) {
                added.add(entity);
            }
        });
        rom.carts.forEach(_ -> rom.press().step(200));

        int seatAndOperator = 2;
        assertThat(added).hasSize(recording.get("entities_added").getAsInt() - seatAndOperator);
    }

    @Test
    void printsCartsAndTheSeatAsTheGameDid() {
        JsonObject recording = Rom.recording("ready-state");
        TestLevel bench = new Rom(0).bench;
        for (JsonObject recorded : Rom.objects(recording, "carts")) {
            Entity cart = bench.summon(
                    "chest_minecart",
                    14.5,
                    -52,
                    -21.5,
                    "{UUID:uuid('" + recorded.get("id").getAsString() + "')}");
            fill(cart, recorded);
            bench.step(2);
            assertThat(Snbt.display(cart.save())).isEqualTo(recorded.get("snbt").getAsString());
        }
        JsonObject recorded = recording.getAsJsonObject("seat");
        String data = "{NoGravity:1b,Invisible:1b,Marker:1b,Tags:['minecart-rom-fixture'],UUID:uuid('%s')}";
        Entity seat = bench.summon(
                "armor_stand",
                11.5,
                -53,
                -24.5,
                data.formatted(recorded.get("id").getAsString()));
        seat.teleport(seat.position(), 0, 0);
        bench.step(4);
        assertThat(Snbt.display(seat.save())).isEqualTo(recorded.get("snbt").getAsString());
    }

    @Test
    void theViewRayEndsWhereItDidInTheGame() {
        JsonObject pose = Rom.recording("machine").getAsJsonObject("operator");
        Vec3 eye = Rom.vector(pose.get("eye"));
        Actor actor = new Actor(
                "Romuser", new UUID(0, 1), "minecraft:overworld", Rom.vector(pose.get("pos")), eye, 0, 50.5055f);
        Level level = new Rom(1).bench.level;

        Hit hit = level.look(actor, 5).orElseThrow();

        assertThat(hit).isEqualTo(new Hit.OnBlock(Rom.vector(pose.get("hit")), Rom.NOTE, Face.NORTH));
        assertThat(hit.point().subtract(eye).length())
                .isEqualTo(pose.get("hit_distance").getAsDouble());
        assertThat(level.look(actor, 2)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "1,0,2", "2,0,2", "3,2,0", "4,2,0", "5,2,0", "6,1,0", "7,1,0", "8,1,0", "9,1,0", "10,1,0", "11,3,0", "13,3,0"
    })
    void aSecondPressJamsIsSwallowedOrBreaksTheMachine(int gap, int poppedByThreePresses, int fallenThrough) {
        Rom rom = new Rom(3);
        rom.press().step(gap);
        rom.press().step(30);
        rom.press().step(200);

        assertThat(rom.carts).filteredOn(cart -> cart.position().x() > 15).hasSize(poppedByThreePresses);
        assertThat(rom.carts)
                .filteredOn(cart -> cart.isRemoved() && cart.position().x() < 15)
                .hasSize(fallenThrough);
    }

    @Test
    void popsTwentySevenCartsInTickOrder() {
        Rom rom = new Rom(27);
        for (int popped = 1; popped <= 27; popped++) {
            rom.press().step(13);
            assertThat(rom.carts.stream().filter(cart -> !isInStack(cart)))
                    .containsExactlyElementsOf(rom.carts.subList(0, popped));
        }
    }

    @Test
    void aPunchFiresNothingButAnyBlockBesideThePistonDoes() {
        Rom rom = new Rom(1);
        rom.bench.level.attack(TestLevel.OPERATOR, Rom.NOTE, Face.NORTH);
        rom.bench.step(13).expect(11, -54, -23, "note_block[note=20]");
        assertThat(rom.carts).allMatch(RecordingsTest::isInStack);

        rom.bench.set(10, -54, -22, "stone").step(13);
        assertThat(rom.carts).noneMatch(RecordingsTest::isInStack);
    }

    private static boolean isInStack(Entity cart) {
        return new Box(new BlockPos(13, -53, -23), new BlockPos(15, -50, -21)).contains(cart.position());
    }

    private static void fill(Entity cart, JsonObject recorded) {
        String items = recorded.get("items").toString().replace("\"slot\"", "Slot");
        cart.load(cart.save().merge(Snbt.parseCompound("{Items:" + items + "}")));
    }

    private static List<JsonObject> at(JsonObject recording, String key, int tick) {
        return Rom.objects(recording, key).stream()
                .filter(entry -> entry.get("tick").getAsInt() == tick)
                .toList();
    }

    private static Entity compare(Rom rom, JsonObject sample) {
        Entity cart = rom.carts.get(sample.get("cart").getAsInt());
        double tolerance =
                sample.has("decimals") ? Math.pow(10, -sample.get("decimals").getAsInt()) : 0;
        Map.of("pos", cart.position(), "vel", cart.velocity()).forEach((key, actual) -> {
            if (sample.has(key)) {
                assertThat(actual.subtract(Rom.vector(sample.get(key))).length())
                        .as("%s is %s in %s", key, actual, sample)
                        .isLessThanOrEqualTo(tolerance);
            }
        });
        return cart;
    }
}
