package dev.tickproof.sim.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.Snbt;
import dev.tickproof.sim.data.Aabb;
import dev.tickproof.sim.data.BlockState;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.entity.ItemEntity;
import dev.tickproof.sim.item.Container;
import dev.tickproof.sim.item.ItemStack;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** A world with nine chunks forced around the origin, and short ways to build in it and look at it. */
public final class TestLevel {
    public static final Actor OPERATOR =
            new Actor("Tester", new UUID(0, 1), "minecraft:overworld", Vec3.ZERO, Vec3.ZERO, 0, 0);

    public final Level level;

    public TestLevel() {
        this(new Level(1));
        force(new Box(new BlockPos(-16, 0, -16), new BlockPos(16, 0, 16)));
    }

    public TestLevel(Level level) {
        this.level = level;
    }

    public TestLevel force(Box area) {
        area.chunks().forEach(chunk -> level.setChunkForced(chunk, true));
        return this;
    }

    /** Does what {@code setblock} does. Data may follow the state. */
    public TestLevel set(int x, int y, int z, String block) {
        int brace = block.indexOf('{');
        BlockInput input = brace < 0
                ? BlockInput.parse(block, Optional.empty())
                : BlockInput.parse(block.substring(0, brace), Optional.of(Snbt.parseCompound(block.substring(brace))));
        BlockEdit edit = new BlockEdit(level, false);
        edit.set(new BlockPos(x, y, z), input);
        edit.finish();
        return this;
    }

    /** Sets a box of blocks, one by one. */
    public TestLevel fill(int x1, int y1, int z1, int x2, int y2, int z2, String block) {
        new Box(new BlockPos(x1, y1, z1), new BlockPos(x2, y2, z2))
                .forEach(pos -> set(pos.x(), pos.y(), pos.z(), block));
        return this;
    }

    /** Lays stone at y = -1 around the origin. */
    public TestLevel floor() {
        new Box(new BlockPos(-8, -1, -8), new BlockPos(24, -1, 8))
                .forEach(pos -> level.grid().set(pos, BlockState.parse("stone")));
        return this;
    }

    public TestLevel use(int x, int y, int z) {
        level.use(OPERATOR, new BlockPos(x, y, z), Face.UP);
        return this;
    }

    public TestLevel step(int ticks) {
        for (int i = 0; i < ticks; i++) {
            level.tick();
        }
        return this;
    }

    public Entity summon(String type, double x, double y, double z, String data) {
        return level.summon(type, new Vec3(x, y, z), Snbt.parseCompound(data)).orElseThrow();
    }

    public boolean is(int x, int y, int z, String predicate) {
        return BlockPredicate.parse(predicate).test(level.getBlock(new BlockPos(x, y, z)));
    }

    public TestLevel expect(int x, int y, int z, String predicate) {
        assertThat(is(x, y, z, predicate))
                .as("%s is %s at time %d", level.getBlock(new BlockPos(x, y, z)), predicate, level.gameTime())
                .isTrue();
        return this;
    }

    /** The stacks that lie in the world, as "3 minecraft:stone". */
    public List<String> looseItems() {
        return level.entityManager().within(Aabb.UNIT.grow(200), ItemEntity.class).stream()
                .map(item -> describe(item.stack()))
                .toList();
    }

    /** The stacks in a container block. */
    public List<String> items(int x, int y, int z) {
        return items((Container) level.blockEntities().get(new BlockPos(x, y, z)));
    }

    public static List<String> items(Container slots) {
        return IntStream.range(0, slots.size())
                .mapToObj(slots::get)
                .filter(stack -> !stack.isEmpty())
                .map(TestLevel::describe)
                .toList();
    }

    private static String describe(ItemStack stack) {
        return stack.count() + " " + stack.item().id();
    }
}
