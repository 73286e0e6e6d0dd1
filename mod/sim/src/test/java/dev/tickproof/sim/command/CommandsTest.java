package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Permission;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private final TestServer server = TestServer.withLoadedChunks();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        nosuchcmd list                 | Unknown or incomplete command. See below for errornosuchcmd list<--[HERE]
        tick                           | Unknown or incomplete command. See below for errortick<--[HERE]
        tick thaw                      | Incorrect argument for commandtick thaw<--[HERE]
        time query gametime now        | Incorrect argument for command... gametime now<--[HERE]
        tick step 0                    | The tick count must not be less than 1: found 0...ick step 0<--[HERE]
        tick rate 0.5                  | Float must not be less than 1.0: found 0.5tick rate 0.5<--[HERE]
        setblock 1 2                   | Incomplete (expected 3 coordinates)setblock 1 2<--[HERE]
        setblock 1.5 2 3 stone         | Invalid integer '1.5'setblock 1.5 2 3 stone<--[HERE]
        kill @e[limit=0]               | Limit must be at least 1... @e[limit=0]<--[HERE]
        kill @e[colour=red]            | Unknown option 'colour'kill @e[colour=red]<--[HERE]
        kill @s[limit=1]               | Option 'limit' isn't applicable herekill @s[limit=1]<--[HERE]
        kill @e[tag=a                  | Expected end of options...l @e[tag=a<--[HERE]
        kill @e]                       | Expected whitespace to end one argument, but found trailing datakill @e]<--[HERE]
        kill                           | An entity is required to run this command here
        data get entity @e             | Only one entity is allowed, but the provided selector allows more than onedata get entity @e<--[HERE]
        data get block 0 0 0           | The target block is not a block entity
        setblock 0 320 0 stone         | That position is out of this world!
        setblock 900 0 0 stone         | That position is not loaded
        fill 0 0 0 31 32 31 stone      | Too many blocks in the specified area (maximum 32768, but specified 33792)
        fill 0 0 0 1 1 1 air           | No blocks were filled
        forceload add 0 0              | No chunks were marked for force loading
        forceload add 0 0 256 255      | Too many chunks in the specified area (maximum 256, but specified 272)
        summon minecart 30000000 0 0   | Invalid position for summon
        execute if block 0 0 0 stone   | Test failed
        """)
    void failsInTheGamesWords(String command, String reply) {
        assertThat(server.run(command).success()).isFalse();
        assertThat(server.reply(command)).isEqualTo(reply);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        give @a stone                                  | give
        item modify entity @n contents a:b             | item modify
        execute if items entity @n contents *[damage]  | damage
        kill @e[scores={a=1}]                          | scores
        execute anchored eyes run seed                 | anchored
        tp @n 0 0 0 facing 1 1 1                       | facing
        execute store result score a b run seed        | execute store
        execute if score a b matches 1                 | score
        execute in the_nether run seed                 | minecraft:the_nether
        execute if loaded 0 0 0 run summon creeper     | creeper
        """)
    void refusesWhatItDoesNotModelByName(String command, String named) {
        assertThat(server.run(command).success()).isFalse();
        assertThat(server.reply(command)).contains(named, "not model");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "op Steve", "save-all", "tick freeze", "tickproof status"})
    void aGamemasterCannotReachTheOwnersCommands(String command) {
        for (String prefix : List.of("", "execute run ", "execute if loaded 0 0 0 run execute run ")) {
            CommandOutcome outcome = Commands.run(server, "Server", Permission.GAMEMASTER, prefix + command);

            assertThat(outcome.success()).isFalse();
            assertThat(outcome.messages().getLast()).endsWith(command + "<--[HERE]");
        }
        assertThat(server.stopped).isFalse();
        assertThat(server.clock().isFrozen()).isFalse();
    }

    @Test
    void nothingRunsIfTheEndOfTheLineIsWrong() {
        server.run("stop now");
        assertThat(server.stopped).isFalse();
        server.given("stop");
        assertThat(server.stopped).isTrue();
    }

    @Test
    void tickproofIsAnsweredByCore() {
        assertThat(server.run("tickproof mark 100% done"))
                .isEqualTo(new CommandOutcome(List.of("core: mark 100% done"), true, 1));
        assertThat(server.run("tickproof")).isEqualTo(new CommandOutcome(List.of("core: "), false, 0));
    }

    @Test
    void aFailedSaveIsAFailure() {
        server.diskFull = true;
        assertThat(server.run("save-all").success()).isFalse();
    }

    @Test
    void sayBroadcastsWithSelectorsResolvedAndRepliesNothing() {
        server.given("summon minecart 1 1 1");

        assertThat(server.run("say hi @e, me@ 5%")).isEqualTo(new CommandOutcome(List.of(), true, 1));
        server.given("execute as @n run say hello");
        assertThat(server.broadcasts)
                .containsExactly("[Not Secure] [Rcon] hi Minecart, me@ 5%", "[Not Secure] [Minecart] hello");
    }

    @Test
    void timeAndTickReportTheClock() {
        server.level().tick();
        server.given("time set 1.25d", "tick rate 40");

        assertThat(server.reply("time query gametime")).isEqualTo("The game time is 1 tick(s)");
        assertThat(server.run("time query day").result()).isEqualTo(6000);
        assertThat(server.reply("tick query")).contains("40.0 per second", "(Target: 25.0ms)");
        assertThat(server.reply("tick step")).isEqualTo("Unable to step the game - the game must be frozen first");
        server.given("tick freeze");
        assertThat(server.reply("tick step 2s")).isEqualTo("Stepping 40 tick(s)");
        assertThat(server.reply("tick step stop")).isEqualTo("Interrupted the current tick step");
    }

    @Test
    void forceloadListsAndRemovesChunks() {
        assertThat(server.run("forceload remove 16 0 40 31").result()).isEqualTo(2);
        assertThat(server.run("forceload query 16 0").success()).isFalse();
        assertThat(server.reply("forceload query"))
                .startsWith("2 force loaded chunks")
                .contains("[0, 0]", "[0, 1]");
        server.given("forceload query 15 31", "forceload remove all");
        assertThat(server.level().forcedChunks()).isEmpty();
    }
}
