package dev.tickproof.sim.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.game.CommandOutcome;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CommandFuzzTest {
    private static final List<String> SEEDS = List.of(
            "execute as @e[type=!item,tag=a,limit=2,sort=random] at @s unless block ~ ~-1 ~ #rails[shape=east_west]"
                    + " run tp @s ~1 2 3.5 ~ 9",
            "execute positioned 1 2 3 if data entity @n[distance=..9,nbt={Tags:[\"a\"]}] Items[{Slot:0b}].id",
            "summon chest_minecart 1 2 3 {Tags:[a],Motion:[0.1d,0d,0d],Items:[{Slot:0b,id:'stone',count:3}]}",
            "fill 0 0 0 2 1 2 sticky_piston[facing=up] replace air strict",
            "setblock 1 1 1 rail[shape=north_south]{} destroy",
            "data merge entity @e[limit=1,name=!\"x y\"] {Pos:[1d,2d,3d],Rotation:[1f,2f]}",
            "data get entity 1-2-3-4-5 Pos[-1] 1.5",
            "kill @e[x=1,y=2,z=3,dx=4,dy=-5,dz=6]",
            "forceload add -1 ~2 3 4",
            "say hello @e[type=#minecraft:boat] @",
            "tag @e add a",
            "tick sprint 1.5s",
            "tick rate 20",
            "clone 0 1 0 2 2 2 ^4 ^ ^1 strict filtered #logs move",
            "data modify storage a:b c[{d:1}].e[-1] insert 0 string entity @n Pos[0] 1 -1",
            "execute store result entity @n Motion[0] int 1 align xz if items entity @n weapon.* *[count=1]",
            "item replace entity @e armor.head with stone[custom_name='a',!food] 2",
            "gamerule max_command_forks 9",
            "time set 1d");
    private static final List<String> FRAGMENTS = List.of(
            " ",
            "[",
            "]",
            "{",
            "}",
            "\"",
            "'",
            "\\",
            ",",
            "=",
            "!",
            "~",
            "^",
            "@",
            "#",
            ":",
            "-",
            ".",
            "..",
            "%s",
            "\0",
            "é",
            "\ud83d",
            "2147483648",
            "29999999",
            "9".repeat(400),
            "1e308",
            "double(NaN)",
            "[".repeat(600));

    @Test
    void everyLineEndsInAnOutcome() {
        Random random = new Random(26);
        int succeeded = 0;
        for (int world = 0; world < 100; world++) {
            TestServer server = TestServer.withLoadedChunks();
            for (int line = 0; line < 200; line++) {
                succeeded += run(server, mutate(pick(SEEDS, random), random)) ? 1 : 0;
            }
        }
        assertThat(succeeded).as("lines that got as far as running").isGreaterThan(1000);
    }

    private static boolean run(TestServer server, String line) {
        try {
            CommandOutcome outcome = server.run(line);
            server.level().tick();
            return outcome.success();
        } catch (RuntimeException e) {
            throw new AssertionError("Threw on: " + line, e);
        }
    }

    private static String mutate(String seed, Random random) {
        StringBuilder line = new StringBuilder(seed);
        for (int edits = random.nextInt(4); edits > 0; edits--) {
            int at = random.nextInt(line.length() + 1);
            String other = pick(SEEDS, random);
            switch (random.nextInt(4)) {
                case 0 -> line.setLength(at);
                case 1 -> line.delete(at, at + random.nextInt(6));
                case 2 -> line.insert(at, other.substring(random.nextInt(other.length())));
                default -> line.replace(at, at + random.nextInt(3), pick(FRAGMENTS, random));
            }
        }
        return line.toString();
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
