package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.Permission;
import dev.tickproof.core.nbt.Snbt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code clone}, {@code data}, {@code item}, {@code gamerule} and the forms of {@code execute} that go with them. */
class EditCommandsTest {
    private final TestServer server = TestServer.withLoadedChunks();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        modify storage s n set value 2                      | {n:2,l:[1,2],c:{a:1},t:"abcd"}
        modify storage s x.y[{k:1}].z set value 3           | {x:{y:[{k:1,z:3}]}}
        modify storage s l append value 3                   | {l:[1,2,3]}
        modify storage s l prepend from storage s n         | {l:[1,1,2]}
        modify storage s l insert -2 value 9                | {l:[1,9,2]}
        modify storage s l[] set value 7                    | {l:[7,7]}
        modify storage s c merge value {b:2}                | {c:{a:1,b:2}}
        modify storage s {} merge value {z:2}               | {n:1,z:2}
        modify storage s t set string storage s t 1 -1      | {t:"bc"}
        modify storage s i[1] set value 5                   | {i:[I;1,5]}
        remove storage s l[0]                               | {l:[2]}
        remove storage s c.a                                | {c:{}}
        """)
    void dataIsEditedAlongAPath(String command, String expected) {
        server.given("data merge storage s {n:1,l:[1,2],c:{a:1},t:\"abcd\",i:[I;1,2]}", "data " + command);
        var wanted = Snbt.parseCompound(expected);
        var found = server.level().commandStorage().getCompound("minecraft:s");
        wanted.keys().forEach(key -> assertThat(found.get(key)).isEqualTo(wanted.get(key)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        data remove storage s gone                          | Nothing changed
        data modify storage s n append value 1              | Expected a list
        data modify storage s n set from storage s gone     | Found no elements
        item replace block 1 1 1 container.27 with stone    | does not have slot
        item replace block 1 1 1 container.0 with egg 17    | only stack up to 16
        item replace block 2 1 1 container.0 with stone     | not a container
        execute store result block 2 1 1 x int 1 run seed   | not a block entity
        clone 0 1 1 2 1 1 1 1 1                             | cannot overlap
        clone 5 5 5 6 6 6 9 9 9 masked                      | No blocks were cloned
        setblock ^ ~ ^ stone                                | Cannot mix
        gamerule doDaylightCycle false                      | Incorrect argument
        gamerule block_drops 1                              | Invalid boolean
        gamerule random_tick_speed 3                        | does not model random ticks
        """)
    void aFailureSaysWhy(String command, String reason) {
        server.given("data merge storage s {n:1}", "setblock 1 1 1 barrel");
        assertThat(server.run(command).success()).isFalse();
        assertThat(server.reply(command)).contains(reason);
    }

    @Test
    void itemsAreReplacedAndCounted() {
        server.given(
                "setblock 1 1 1 barrel",
                "summon chest_minecart 5 1 5",
                "item replace block 1 1 1 container.3 with oak_log[custom_data={k:1b}] 5",
                "item replace block 1 1 1 container.4 with stone 7",
                "item replace entity @n container.0 from block 1 1 1 container.3");
        assertThat(result("execute if items block 1 1 1 container.* *")).isEqualTo(12);
        assertThat(result("execute if items block 1 1 1 container.* #logs")).isEqualTo(5);
        assertThat(result("execute if items block 1 1 1 container.* *[count~{min:6}]"))
                .isEqualTo(7);
        assertThat(result("execute if items entity @n container.0 *[custom_data~{k:1b}]"))
                .isEqualTo(5);
        server.given("data remove block 1 1 1 Items[{Slot:3b}]", "execute unless items block 1 1 1 container.3 *");
    }

    @Test
    void aResultOrASuccessIsStored() {
        server.given("execute store result storage s n double 0.5 run fill 0 1 0 2 1 0 stone");
        server.run("execute store success storage s ok byte 1 if block 0 1 0 dirt");
        server.given("execute if data storage s {n:1.5d,ok:0b}");
    }

    @Test
    void aCloneKeepsDataSupportAndPendingTicks() {
        server.given(
                "fill 0 1 0 2 1 0 stone",
                "setblock 0 2 0 barrel{Items:[{Slot:0b,id:\"stone\",count:3}]}",
                "setblock 2 2 0 repeater[facing=west,delay=2]",
                "setblock 1 2 0 redstone_block");
        server.level().tick();
        assertThat(result("clone 0 1 0 2 2 0 0 1 5")).isEqualTo(6);
        assertThat(result("execute if blocks 0 1 0 2 2 0 0 1 5 all")).isEqualTo(6);
        server.given("clone 0 1 0 2 2 0 0 1 9 replace move", "execute if block 0 2 0 air", "execute unless entity @e");
        server.given("item replace block 0 2 5 container.0 with dirt", "execute unless blocks 0 1 5 2 2 5 0 1 9 all");
    }

    @Test
    void localCoordinatesFollowTheSourcesHeading() {
        server.given(
                "execute positioned 5 5 5 rotated 90 0 run setblock ^1 ^2 ^3 stone", "execute if block 2 7 6 stone");
    }

    @Test
    void gameRulesTakeEffect() {
        server.given("gamerule minecraft:block_drops false", "setblock 1 1 1 stone", "setblock 1 1 1 air destroy");
        server.given("execute unless entity @e", "gamerule max_block_modifications 2");
        assertThat(server.reply("fill 0 1 0 2 1 0 stone")).contains("maximum 2");
        assertThat(server.reply("gamerule block_drops")).isEqualTo("Gamerule block_drops is currently set to: false");
    }

    @Test
    void aTimeOfDayIsTheNextOne() {
        assertThat(result("time set night")).isEqualTo(13_000);
        assertThat(result("time set day")).isEqualTo(25_000);
        assertThat(result("time query day")).isEqualTo(1000);
    }

    @Test
    void helpListsOnlyWhatTheSenderMayUse() {
        assertThat(server.reply("help")).contains("/clone", "/stop");
        assertThat(Commands.run(server, "Agent", Permission.GAMEMASTER, "help").messages())
                .anyMatch(line -> line.startsWith("/clone"))
                .noneMatch(line -> line.startsWith("/stop"));
    }

    private int result(String command) {
        return server.run(command).result();
    }
}
