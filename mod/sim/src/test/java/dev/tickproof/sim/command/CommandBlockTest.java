package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommandBlockTest {
    private final TestServer server = TestServer.withLoadedChunks();

    @Test
    void anImpulseBlockRunsOnceOneTickAfterItIsPowered() {
        server.given("setblock 1 1 1 command_block{Command:\"say hi\"}", "setblock 1 2 1 redstone_block");
        assertThat(server.broadcasts).isEmpty();
        assertThat(saidAfter(1)).isEqualTo(1);
        assertThat(saidAfter(5)).isEqualTo(1);
    }

    @Test
    void aRepeatingBlockRunsEveryTickAndOnceMoreAfterItsPowerGoes() {
        server.given("setblock 1 1 1 repeating_command_block{Command:\"say hi\"}", "setblock 1 2 1 redstone_block");
        assertThat(saidAfter(3)).isEqualTo(3);
        server.given("setblock 1 2 1 air");
        assertThat(saidAfter(3)).isEqualTo(4);
    }

    @Test
    void aChainRunsInTheSameTickAndAConditionalLinkNeedsASuccessBehindIt() {
        server.given(
                "setblock 2 1 1 chain_command_block[facing=east,conditional=true]{auto:1b,Command:\"say no\"}",
                "setblock 3 1 1 chain_command_block[facing=east]{Command:\"say unpowered\"}",
                "setblock 4 1 1 chain_command_block[facing=east]{auto:1b,Command:\"setblock ~ ~1 ~ stone\"}",
                "setblock 5 1 1 chain_command_block[facing=east,conditional=true]{auto:1b,Command:\"say yes\"}",
                "setblock 1 1 1 command_block[facing=east]{auto:1b,Command:\"execute if block ~ ~1 ~ dirt\"}");
        saidAfter(1);
        assertThat(server.broadcasts).containsExactly("[Not Secure] [@] yes");
        server.given("execute if block 4 2 1 stone");
    }

    @Test
    void aComparatorReadsHowOftenTheCommandSucceeded() {
        server.given(
                "setblock 2 0 1 stone",
                "setblock 2 1 1 comparator[facing=west]",
                "summon armor_stand 9 1 9 {Marker:1b}",
                "summon armor_stand 9 1 9 {Marker:1b}",
                "setblock 1 1 1 command_block{auto:1b,Command:\"execute as @e run say hi\"}");
        saidAfter(3);
        server.given("execute if data block 2 1 1 {OutputSignal:2}");
    }

    @Test
    void aBlockMayNotRunAnOwnersCommand() {
        server.given("setblock 1 1 1 command_block{auto:1b,Command:\"execute run stop\"}");
        saidAfter(2);
        assertThat(server.stopped).isFalse();
        server.given("execute if data block 1 1 1 {SuccessCount:0,LastExecution:1L}");
    }

    @Test
    void theGameRuleSwitchesThemOff() {
        server.given("gamerule command_blocks_work false", "setblock 1 1 1 command_block{auto:1b,Command:\"say hi\"}");
        assertThat(saidAfter(2)).isZero();
    }

    private int saidAfter(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            server.level().tick();
        }
        return server.broadcasts.size();
    }
}
