import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.nbt.NbtException;
import dev.tickproof.core.nbt.Snbt;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Answers each line, {@code snbt HEX} or {@code binary HEX}, with what core makes of it. */
final class SecondOpinion {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .map(line -> line.split(" ", 2))
                .map(request -> answer(request[0], HEX.parseHex(request[1])))
                .forEach(answer -> System.out.println(HEX.formatHex(answer.getBytes(StandardCharsets.UTF_8))));
    }

    private static String answer(String form, byte[] input) {
        try {
            if ("snbt".equals(form)) {
                return Snbt.canonical(Snbt.parse(new String(input, StandardCharsets.UTF_8)));
            }
            CompoundTag tag = Nbt.read(input);
            return Snbt.canonical(tag) + " " + HEX.formatHex(Nbt.write(tag));
        } catch (NbtException e) {
            return "refused: " + e.getMessage();
        }
    }
}
