package dev.tickproof.sim.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Runs seeded random machines with and without each shortcut that skips updates. Both must do exactly the same. */
class SkippedUpdatesTest {
    private static final List<String> FACINGS = List.of("north", "east", "south", "west");
    private static final List<String> CIRCUIT = List.of("""
        redstone_wire redstone_wire redstone_wire redstone_wire redstone_wire redstone_wire redstone_block stone air
        redstone_torch repeater[facing=%s] comparator[facing=%s] observer[facing=%s] sticky_piston[facing=%s]
        slime_block redstone_lamp note_block copper_bulb rail powered_rail oak_trapdoor\
        """.split("\\s+"));
    private static final List<String> STORAGE = List.of("""
        hopper hopper[facing=%s] hopper[facing=%s]{Items:[{id:stone,count:2}]} barrel{Items:[{id:dirt,count:2}]}
        dropper[facing=%s]{Items:[{id:stone,count:3}]} composter[level=7] comparator[facing=%s] redstone_block
        piston[facing=%s] air air air\
        """.split("\\s+"));

    @Test
    void skippingRepeatedDustUpdatesChangesNothing() {
        compare(CIRCUIT, 8, "power=7", level -> level.updates().stopSkippingRepeats());
    }

    @Test
    void skippingIdleBlockEntitiesChangesNothing() {
        compare(STORAGE, 3, "items moved", level -> level.blockEntities().markChanged());
    }

    private static void compare(List<String> blocks, int width, String expectedEvent, Consumer<Level> turnOff) {
        List<String> all = new ArrayList<>();
        for (int seed = 0; seed < 15; seed++) {
            List<String> events = run(seed, blocks, width, _ -> {});
            assertThat(events).as("seed %d", seed).isEqualTo(run(seed, blocks, width, turnOff));
            all.addAll(events);
        }
        assertThat(all.stream().filter(event -> event.contains(expectedEvent)).count())
                .isGreaterThan(100);
    }

    /** Sets random blocks, with a few ticks after each, and returns what happened in order. */
    private static List<String> run(int seed, List<String> blocks, int width, Consumer<Level> beforeEachTick) {
        TestLevel world = new TestLevel().floor();
        List<String> events = new ArrayList<>();
        world.level.setHooks(recorder(world.level, events));
        Random random = new Random(seed);
        for (int edit = 0; edit < 200; edit++) {
            for (int ticks = random.nextInt(1, 12); ticks > 0; ticks--) {
                beforeEachTick.accept(world.level);
                world.step(1);
            }
            String block = blocks.get(random.nextInt(blocks.size())).formatted(FACINGS.get(random.nextInt(4)));
            world.set(random.nextInt(width), random.nextInt(4) / 3, random.nextInt(width), block);
        }
        world.level
                .blockEntities()
                .all()
                .forEach(entity -> events.add(entity.save().toString()));
        events.addAll(world.looseItems());
        return events;
    }

    private static Hooks recorder(Level level, List<String> events) {
        return new Hooks() {
            @Override
            public void blockChanged(World world, BlockPos pos, String before, String after) {
                events.add(level.gameTime() + " " + pos + " " + after);
            }

            @Override
            public void blockTickScheduled(World world, BlockPos pos, long due) {
                events.add(level.gameTime() + " " + pos + " due " + due);
            }

            @Override
            public void itemsMoved() {
                events.add(level.gameTime() + " items moved");
            }
        };
    }
}
