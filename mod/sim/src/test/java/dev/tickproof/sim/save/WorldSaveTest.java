package dev.tickproof.sim.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.Level;
import dev.tickproof.sim.world.Rom;
import dev.tickproof.sim.world.TestLevel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a world keeps over a restart, and what it does not. */
class WorldSaveTest {
    @TempDir
    private Path folder;

    @Test
    void restingCartsComeBackAsTheyWere() throws IOException {
        Rom rom = new Rom(3);

        Level level = restart(rom.bench.level).level;

        assertThat(level.entityManager().inLookupOrder())
                .map(Entity::save)
                .isEqualTo(rom.carts.stream().map(Entity::save).toList());
        assertThat(level.forcedChunks())
                .hasSize(Rom.recording("restart")
                        .getAsJsonObject("after")
                        .get("force_loaded_chunks")
                        .getAsInt());
        assertThat(level.gameTime()).isEqualTo(rom.bench.level.gameTime());
        assertThat(level.seed()).isEqualTo(rom.bench.level.seed());
    }

    @Test
    void waterSavedInMidFlowGoesOnAtTheSameTick() throws IOException {
        TestLevel loaded = restart(new TestLevel().floor().set(0, 0, 0, "water").step(7).level);

        loaded.step(2).expect(2, 0, 0, "air").step(1).expect(2, 0, 0, "water[level=2]");
    }

    @Test
    void theTickListIsRebuiltFromSectionOrder() throws IOException {
        Rom rom = new Rom(3);
        Entity first = rom.carts.getFirst();
        Vec3 home = first.position();
        first.teleport(home.add(16, 0, 0), 0, 0);
        first.teleport(home, 0, 0);
        List<UUID> summoned = rom.carts.stream().map(Entity::uuid).toList();

        assertThat(rom.bench.level.entities()).map(GameEntity::uuid).isEqualTo(summoned);
        assertThat(restart(rom.bench.level).level.entities())
                .map(GameEntity::uuid)
                .containsExactly(summoned.get(1), summoned.get(2), summoned.get(0));
    }

    /** After tick 3 the kicker's block event is queued, and those are not saved. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 5, 7, 10})
    void aMachineSavedInMotionGoesOnExactly(int ticksAfterPress) throws IOException {
        Rom rom = new Rom(1);
        rom.press().step(ticksAfterPress);

        Level restarted = restart(rom.bench.level).step(20).level;

        assertThat(LevelCodec.encode(restarted)).isEqualTo(LevelCodec.encode(rom.bench.step(20).level));
    }

    @Test
    void aPressWhosePistonHasNotFiredIsLost() throws IOException {
        Level level = restart(new Rom(1).press().level).step(20).level;

        assertThat(level.entities().getFirst().position()).isEqualTo(new Vec3(14.5, -51.9375, -21.5));
    }

    @Test
    void containersAndRidersAreKept() throws IOException {
        TestLevel bench = new TestLevel()
                .floor()
                .set(0, 0, 0, "barrel")
                .set(0, 1, 0, "hopper{Items:[{id:'stone',count:5}],CustomName:'Feed'}");
        bench.summon("minecart", 4, 0, 4, "{Passengers:[{id:'armor_stand',Tags:['a']}]}");

        TestLevel restarted = restart(bench.step(3).level).step(13);

        assertThat(restarted.items(0, 0, 0)).containsExactly("2 minecraft:stone");
        assertThat(LevelCodec.encode(restarted.level)).isEqualTo(LevelCodec.encode(bench.step(13).level));
    }

    @Test
    void uuidsFollowFromTheSeedAndDoNotRepeatAfterACrash() throws IOException {
        UUID first = firstUuid(folder.resolve("a"));

        assertThat(firstUuid(folder.resolve("b"))).isEqualTo(first);
        assertThat(firstUuid(folder.resolve("a"))).isNotEqualTo(first);
    }

    @Test
    void aDamagedSaveIsRefusedAndLeftAlone() throws IOException {
        WorldSave.save(new Rom(1).bench.level, folder);
        Path file = folder.resolve("sim-world.nbt");
        byte[] torn = Arrays.copyOf(Files.readAllBytes(file), 100);
        Files.write(file, torn);

        assertThatThrownBy(() -> WorldSave.open(folder, 1))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("sim-world.nbt cannot be read");
        assertThat(file).hasBinaryContent(torn);
    }

    @Test
    void anotherVersionIsRefusedByName() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("sim-world.nbt")))) {
            out.write(Nbt.write(new CompoundTag().putInt("version", 2)));
        }

        assertThatThrownBy(() -> WorldSave.open(folder, 1))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("save format version 2");
    }

    private static UUID firstUuid(Path world) throws IOException {
        return new TestLevel(WorldSave.open(world, 7))
                .summon("minecart", 0, 0, 0, "{}")
                .uuid();
    }

    private TestLevel restart(Level level) throws IOException {
        WorldSave.save(level, folder);
        return new TestLevel(WorldSave.open(folder, 99));
    }
}
