package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.GameEntity;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntityCommandsTest {
    private final TestServer server = TestServer.withLoadedChunks();

    @BeforeEach
    void summonThreeInALine() {
        server.given(
                "summon chest_minecart 20 0 0 {Tags:[far],Items:[{Slot:0b,id:stone,count:1}]}",
                "summon minecart 2 0 0 {Tags:[near,cart],UUID:[I;1,2,3,4]}",
                "summon armor_stand 9 0 0 {Marker:1b,NoGravity:1b}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        @e                                       | 20 2 9
        @n                                       | 2
        @n[x=19]                                 | 20
        @a                                       | ''
        @p                                       | ''
        @s                                       | ''
        Steve                                    | ''
        1-0-2-0-300000004                        | 2
        00000001-0000-0002-0000-000300000005     | ''
        @e[type=minecart]                        | 2
        @e[type=!minecart,type=!armor_stand]     | 20
        @e[ tag = near , tag = cart , ]          | 2
        @e[tag=!far]                             | 2 9
        @e[tag=]                                 | 9
        @e[tag=!]                                | 20 2
        @e[name="Minecart with Chest"]           | 20
        @e[limit=2]                              | 20 2
        @e[sort=nearest]                         | 2 9 20
        @e[sort=furthest,limit=2]                | 20 9
        @e[distance=5..]                         | 20 9
        @e[distance=..50]                        | 2 9 20
        @e[x=9.5,z=0.5,distance=7]               | 2
        @e[x=21,dx=-1]                           | 20
        @e[x=2,y=1,dy=0]                         | ''
        @e[nbt={Items:[{id:"minecraft:stone"}]}] | 20
        @e[nbt=!{Marker:1b}]                     | 20 2
        """)
    void selectorsFindEntitiesInTheGamesOrder(String selector, String cells) {
        List<String> messages = server.run("execute as " + selector + " run data get entity @s Pos[0]")
                .messages();

        assertThat(String.join(" ", messages)
                        .replaceAll("\\D+: (\\d+)\\.5d", " $1")
                        .strip())
                .isEqualTo(cells);
    }

    @Test
    void aForkSucceedsIfAnyBranchDoesAndIsSilentAboutTheRest() {
        assertThat(server.run("execute as @e run data get entity @s Tags"))
                .satisfies(outcome -> assertThat(outcome.messages()).hasSize(2))
                .returns(true, CommandOutcome::success)
                .returns(3, CommandOutcome::result);
        assertThat(server.run("execute as @e run data get entity @s Missing"))
                .isEqualTo(new CommandOutcome(List.of(), false, 0));
    }

    @Test
    void aBareConditionCounts() {
        assertThat(server.run("execute if entity @e"))
                .isEqualTo(new CommandOutcome(List.of("Test passed. Count: 3"), true, 3));
        assertThat(server.reply("execute unless entity @e")).isEqualTo("Test failed. Count: 3");
        assertThat(server.reply("execute unless entity @a")).isEqualTo("Test passed");
    }

    @Test
    void forksAndChainsAreBounded() {
        assertThat(server.reply("execute " + "as @e ".repeat(11) + "run seed"))
                .isEqualTo("Maximum number of contexts (65536) reached");
        assertThat(server.reply("execute " + "at @n ".repeat(65) + "run seed")).contains("more than 64 steps");
        assertThat(server.reply("execute run ".repeat(100_000) + "seed")).isEqualTo("Seed: [1]");
    }

    @Test
    void teleportsToPositionsAndEntities() {
        assertThat(server.reply("execute as @n at @s run tp ~ ~2 7"))
                .isEqualTo("Teleported Minecart to 2.500000, 2.000000, 7.500000");
        server.given("tp @n[tag=near] 1.0 1 1.0 270 10");
        assertThat(server.reply("tp @e[tag=!near] 1-0-2-0-300000004")).isEqualTo("Teleported 2 entities to Minecart");
        assertThat(server.run("execute if entity @e[nbt={Pos:[1d,1d,1d],Rotation:[-90f,10f]}]")
                        .result())
                .isEqualTo(3);
    }

    @Test
    void refusesADuplicateUuidAndAMergeThatChangesNothing() {
        assertThat(server.reply("summon minecart 0 0 0 {UUID:[I;1,2,3,4]}"))
                .isEqualTo("Unable to summon entity due to duplicate UUIDs");
        assertThat(server.reply("data merge entity @n[type=armor_stand] {Marker:1b}"))
                .startsWith("Nothing changed.");
    }

    @Test
    void tagsAreAddedRemovedAndListed() {
        assertThat(server.run("tag @e add cart"))
                .isEqualTo(new CommandOutcome(List.of("Added tag 'cart' to 3 entities"), true, 2));
        assertThat(server.reply("tag @n remove near")).isEqualTo("Removed tag 'near' from Minecart");
        assertThat(server.run("tag @n remove near").success()).isFalse();
        assertThat(server.reply("tag @e list")).isEqualTo("The 3 entities have 2 total tags: cart, far");
    }

    @Test
    void killCountsAndSpillsWhatACartHeld() {
        assertThat(server.run("kill @e")).isEqualTo(new CommandOutcome(List.of("Killed 3 entities"), true, 3));
        assertThat(server.level().entities()).map(GameEntity::type).containsExactly("minecraft:item");
    }
}
