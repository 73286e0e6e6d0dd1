package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Replies that the guajun/mc-agent project recorded over RCON on Minecraft 26.2. Those that need Carpet's player are
 * left out; timings and UUIDs belong to their run.
 */
class RecordedRepliesTest {
    private static final String SUMMON_CART = "summon minecraft:chest_minecart 14.5 -52.0 -21.5";
    private static final String FOR_EACH_CART = "execute as @e[type=minecraft:chest_minecart] run data get entity @s ";
    private static final String CART_SAYS = "Minecart with Chest has the following entity data: ";
    private static final List<String> CART_UUIDS = List.of(
            "[I; -698495653, 13058884, -1996352442, 1455215787]",
            "[I; 2018858528, 1252805548, -1157729094, 287949225]",
            "[I; -395360982, -1787935114, -1486652555, -1081376447]");

    private final TestServer server = new TestServer(-8218594173530129580L);

    private void expect(String command, String reply) {
        assertThat(server.reply(command).replaceAll("[\\d.]+ms(?!\\))", "?"))
                .isEqualTo(reply.replaceAll("[\\d.]+ms(?!\\))", "?"));
    }

    private void expectOfCarts(String path, List<String> values) {
        expect(FOR_EACH_CART + path, values.stream().map(CART_SAYS::concat).collect(Collectors.joining()));
    }

    private void loadMachineChunks() {
        server.given("forceload add 0 -48 47 -1");
    }

    @Test
    void clock() {
        expect(
                "tick query",
                "The game is running normallyTarget tick rate: 20.0 per second.\nAverage time per tick: "
                        + "1.7ms (Target: 50.0ms)Percentiles: P50: 0.0ms P95: 0.5ms P99: 18.2ms. Sample: 100");
        expect("tick freeze", "The game is frozen");
        expect(
                "tick query",
                "The game is frozenTarget tick rate: 20.0 per second.\nAverage time per tick: 1.1ms "
                        + "(Target: 50.0ms)Percentiles: P50: 0.0ms P95: 0.6ms P99: 18.2ms. Sample: 100");
        expect("tick sprint 1", "The game is sprinting");
        expect("tick unfreeze", "The game is running normally");
        server.given("time set 6000");
        expect("time query day", "Timeline minecraft:day is at 6000 tick(s)");
    }

    @Test
    void server() {
        expect("list", "There are 0 of a max of 8 players online: ");
        expect("save-all flush", "Saving the game (this may take a moment!)Saved the game");
        expect("data get entity Romuser UUID", "No entity was found");
    }

    @Test
    void chunks() {
        expect("execute if block 11 -54 -23 minecraft:note_block", "That position is not loaded");
        expect("forceload add 0 -3 2 -1", "Marked chunk [0, -1] in minecraft:overworld to be force loaded");
        server.given("forceload remove all");
        expect(
                "forceload add 0 -48 47 -1",
                "Marked 9 chunks in minecraft:overworld from [0, -3] to [2, -1] to be force loaded");
    }

    @Test
    void blocks() {
        loadMachineChunks();
        server.given("setblock 11 -54 -23 note_block[note=20] strict", "setblock 11 -53 -22 slime_block strict");
        expect(
                "execute if block 11 -54 -23 minecraft:note_block[instrument=harp,powered=false] run seed",
                "Seed: [-8218594173530129580]");
        expect("execute if block 11 -53 -22 minecraft:slime_block run seed", "Seed: [-8218594173530129580]");
        expect("execute if block 11 -54 -23 minecraft:note_block[note=0] run seed", "");
        expect(
                "setblock 11 -54 -23 minecraft:note_block[instrument=harp,note=20,powered=false]",
                "Could not set the block");
        expect("setblock 11 -54 -23 minecraft:note_block[note=7]", "Changed the block at 11, -54, -23");
    }

    @Test
    void oneCart() {
        loadMachineChunks();
        expect("kill @e[type=minecraft:chest_minecart]", "No entity was found");
        expectOfCarts("Pos", List.of());
        expect(SUMMON_CART, "Summoned new Minecart with Chest");
        expectOfCarts("Pos", List.of("[14.5d, -52.0d, -21.5d]"));
        expectOfCarts("Motion", List.of("[0.0d, 0.0d, 0.0d]"));
        expectOfCarts("Items", List.of("[]"));
        expect("kill @e[type=minecraft:chest_minecart]", "Killed Minecart with Chest");
    }

    @Test
    void threeCartsAtRest() {
        loadMachineChunks();
        server.given("setblock 14 -53 -22 slime_block", "setblock 14 -52 -22 rail");
        CART_UUIDS.forEach(uuid -> server.given(SUMMON_CART + " {UUID:" + uuid + "}"));
        server.level().tick();
        server.level().tick();
        expect(
                "data merge entity d65dcd5b-00c7-4344-8902-144656bcd4ab "
                        + "{Items:[{\"Slot\":0,\"id\":\"minecraft:stone\",\"count\":1}]}",
                "Modified entity data of Minecart with Chest");
        server.given(
                "data merge entity @n[nbt={UUID:" + CART_UUIDS.get(1) + "}] {Items:[{Slot:1,id:dirt,count:2}]}",
                "data merge entity @n[nbt={UUID:" + CART_UUIDS.get(2) + "}] {Items:[{Slot:2,id:gold_ingot,count:3}]}");

        expectOfCarts("Pos", Collections.nCopies(3, "[14.5d, -51.9375d, -21.5d]"));
        expectOfCarts("UUID", CART_UUIDS);
        expect(
                "execute as @e[type=minecraft:chest_minecart] run data get entity @s Items",
                "Minecart with Chest has the following entity data: [{count: 1, Slot: 0b, id: "
                        + "\"minecraft:stone\"}]Minecart with Chest has the following entity data: [{count: 2, "
                        + "Slot: 1b, id: \"minecraft:dirt\"}]Minecart with Chest has the following entity data: "
                        + "[{count: 3, Slot: 2b, id: \"minecraft:gold_ingot\"}]");
        expect(
                "data get entity d65dcd5b-00c7-4344-8902-144656bcd4ab",
                "Minecart with Chest has the following entity data: {Motion: [0.0d, 0.0d, 0.0d], "
                        + "Invulnerable: 0b, fall_distance: 0.0d, Air: 300s, OnGround: 0b, PortalCooldown: 0, "
                        + "Rotation: [0.0f, 0.0f], Pos: [14.5d, -51.9375d, -21.5d], Fire: 0s, Items: [{count: 1, "
                        + "Slot: 0b, id: \"minecraft:stone\"}], UUID: [I; -698495653, 13058884, -1996352442, "
                        + "1455215787], FlippedRotation: 0b, HasTicked: 0b}");
    }

    @Test
    void armorStand() {
        loadMachineChunks();
        expect(
                "summon minecraft:armor_stand 11.5 -53.0 -24.5 "
                        + "{NoGravity:1b,Invisible:1b,Marker:1b,Tags:[\"minecart-rom-fixture\"]}",
                "Summoned new Armor Stand");
        expect(
                "tp @e[type=minecraft:armor_stand,tag=minecart-rom-fixture,limit=1] 11.5 -53.0 -24.5",
                "Teleported Armor Stand to 11.500000, -53.000000, -24.500000");
    }
}
