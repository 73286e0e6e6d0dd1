package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shortcut may decline anything, but what it gives must be what the general way does. */
class PlainSnbtTest {
    private static final byte[] QUOTE = {'"'};
    private static final List<String> KEYS =
            List.of("a", "ab", "B", "Slot", "id", "1", "\"minecraft:x\"", "\"a b\"", "\"\"", "\"\\u00e9\"");
    private static final List<String> VALUES = List.of(
            "0",
            "7",
            "10",
            "99",
            "100",
            "-1",
            "5b",
            "26b",
            "-128b",
            "3s",
            "4L",
            "0.5f",
            "-0.0d",
            "1.0E-5d",
            "1.",
            "true",
            "double(NaN)",
            "word",
            "\"\"",
            "\"a:b c\"",
            "\"q\\\"\"",
            "\"\\ud83d\"",
            "[I;1,-20]",
            "[I;]",
            "[B;1b]",
            "[L;2L]");
    private static final String NOISE = "{}[],:;\"\\'-+._019bBsLfdeI ?\u00e9";

    private final Random random = new Random(11);

    @Test
    void aCartIsPlain() {
        String cart = "{Items:[{Slot:0b,components:{\"minecraft:damage\":3},count:64,id:\"minecraft:stone\"}],"
                + "Pos:[14.5d,-51.9375d,0.0d],UUID:[I;1,-2,3,4]}";

        assertThat(PlainSnbt.parse(cart).flatMap(PlainSnbt::print)).contains(cart);
    }

    @Test
    void itPrintsAsTagsDo() {
        int printed = 0;
        for (int i = 0; i < 3000; i++) {
            byte[] nbt = damaged(Nbt.write(Snbt.parseCompound(compound(3))), i % 2);
            Optional<String> text = PlainSnbt.print(nbt);
            if (text.isPresent()) {
                printed++;
                assertThat(text).contains(Snbt.canonical(Nbt.read(nbt)));
                assertThat(PlainSnbt.printInJson(QUOTE, nbt, QUOTE)).contains(inJson(text.get()));
            }
        }
        assertThat(printed).isBetween(500, 2500);
    }

    @Test
    void itParsesAsTagsDo() {
        int parsed = 0;
        for (int i = 0; i < 6000; i++) {
            StringBuilder text = new StringBuilder(compound(3));
            if (i % 2 == 0) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), String.valueOf(NOISE.charAt(random.nextInt(NOISE.length()))));
            }
            byte[] json = inJson(text.toString());
            for (Optional<byte[]> nbt :
                    List.of(PlainSnbt.parse(text.toString()), PlainSnbt.parseInJson(json, 1, json.length - 1))) {
                if (nbt.isPresent()) {
                    parsed++;
                    assertThat(Nbt.read(nbt.get())).as("%s", text).isEqualTo(Snbt.parseCompound(text.toString()));
                }
            }
        }
        assertThat(parsed).isBetween(2000, 10_000);
    }

    @Test
    void whatIsTooDeepOrTooLongIsLeftToTheGeneralWay() {
        assertThat(PlainSnbt.parse("{a:".repeat(5000) + "1" + "}".repeat(5000))).isEmpty();
        assertThat(PlainSnbt.parse("{a:\"" + "x".repeat(65_536) + "\"}")).isEmpty();
    }

    private String compound(int depth) {
        return Stream.generate(() -> pick(KEYS) + ":" + value(depth))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private String value(int depth) {
        return switch (random.nextInt(depth > 0 ? 5 : 1)) {
            case 1 -> compound(depth - 1);
            case 2 ->
                Stream.generate(() -> value(depth - 1))
                        .limit(random.nextInt(3))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> pick(VALUES);
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private byte[] damaged(byte[] nbt, int changes) {
        random.ints(changes, 0, nbt.length).forEach(at -> nbt[at] = (byte) random.nextInt(16));
        return nbt;
    }

    private static byte[] inJson(String text) {
        return JsonText.compact(Json.of(text)).getBytes(StandardCharsets.US_ASCII);
    }
}
