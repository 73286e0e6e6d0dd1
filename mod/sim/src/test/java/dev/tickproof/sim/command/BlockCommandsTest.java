package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.BlockPos;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockCommandsTest {
    private final TestServer server = TestServer.withLoadedChunks();

    private String blockAt(int x, int y, int z) {
        return server.level().blockState(new BlockPos(x, y, z));
    }

    @ParameterizedTest
    @CsvSource({
        "'', 27, stone",
        "keep, 26, dirt",
        "replace dirt, 1, stone",
        "replace #minecraft:dirt strict, 1, stone",
        "outline, 26, dirt",
        "hollow, 27, air",
        "destroy, 27, stone"
    })
    void fillModesAroundOneBlock(String mode, int filled, String centre) {
        server.given("setblock 1 1 1 dirt");

        assertThat(server.run(("fill 2 2 2 0 0 0 stone " + mode).strip()).result())
                .isEqualTo(filled);
        assertThat(blockAt(1, 1, 1)).isEqualTo("minecraft:" + centre);
    }

    @ParameterizedTest
    @CsvSource({
        "setblock 1 0 0 redstone_block, true",
        "setblock 1 0 0 redstone_block strict, false",
        "fill 1 0 0 2 0 0 redstone_block, true",
        "fill 1 0 0 2 0 0 redstone_block strict, false"
    })
    void onlyStrictWritesGoUnnoticedByNeighbours(String command, boolean powered) {
        server.given("setblock 0 0 0 note_block", command);

        assertThat(blockAt(0, 0, 0)).contains("powered=" + powered);
    }

    @Test
    void setblockKeepsAndDestroys() {
        server.given("setblock 0 0 0 stone keep");
        assertThat(server.reply("setblock 0 0 0 dirt keep")).isEqualTo("Could not set the block");
        server.given("setblock 0 0 0 stone destroy", "setblock 0 0 0 air destroy");
        assertThat(blockAt(0, 0, 0)).isEqualTo("minecraft:air");
    }

    @Test
    void relativeCoordinatesFollowTheSource() {
        assertThat(server.reply("execute positioned 4.9 10 4 run setblock ~0.2 ~-1 ~ stone"))
                .isEqualTo("Changed the block at 5, 9, 4");
    }

    @Test
    void aContainersDataIsSetReadMergedAndTested() {
        server.given("setblock 0 0 0 barrel[facing=up]{Items:[{Slot:2b,id:stone,count:5}]}");
        assertThat(server.reply("data get block 0 0 0 Items[0].count"))
                .isEqualTo("0, 0, 0 has the following block data: 5");

        server.given("data merge block 0 0 0 {Items:[{Slot:0b,id:dirt,count:7}]}");
        assertThat(server.reply("data get block 0 0 0 Items[0].count 0.5"))
                .isEqualTo("Items[0].count on block 0, 0, 0 after scale factor of 0.50 is 3");
        server.given(
                "execute if block 0 0 0 barrel{Items:[{count:7}]}",
                "execute unless block 0 0 0 barrel{Items:[{count:5}]}",
                "execute unless data block 0 0 0 Items[1]");
    }
}
