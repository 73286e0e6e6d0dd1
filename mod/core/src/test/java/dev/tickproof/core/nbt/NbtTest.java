package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import org.junit.jupiter.api.Test;

/** Seeded property tests and fuzzing, against the Python codecs, are in {@code tests/nbt}. */
class NbtTest {
    private static final CompoundTag EVERY_TYPE = Snbt.parseCompound("""
        {b: -1b, s: 2s, i: 3, l: 4L, f: 0.1f, d: -0.0d, text: "\\x00\\u00e9\\U0001F608", list: [{a: []}],
         bytes: [B; 1], ints: [I; 2], longs: [L; 3]}\
        """);

    @Test
    void anotherLibraryReadsAndWritesTheSameDocument() throws IOException {
        CompoundBinaryTag theirs = BinaryTagIO.reader().read(new ByteArrayInputStream(Nbt.write(EVERY_TYPE)));
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        BinaryTagIO.writer().write(theirs, written);

        assertThat(theirs.getString("text").codePoints()).containsExactly(0, 0xE9, 0x1F608);
        assertThat(Nbt.read(written.toByteArray())).isEqualTo(EVERY_TYPE);
    }

    @Test
    void mixedListsAndTheBitsOfNanSurvive() {
        String text = "{a:[1b,{\"\":2},{b:3}],d:double(0xfff8000000000001),f:float(0x7fc00001)}";

        assertThat(Nbt.read(Nbt.write(Snbt.parseCompound(text)))).hasToString(text);
    }

    @Test
    void aDocumentCutAtAnyByteIsRefused() {
        byte[] whole = Nbt.write(EVERY_TYPE);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Nbt.read(cut))
                    .isInstanceOf(NbtException.class)
                    .hasMessageContaining("at byte");
        }
    }

    @Test
    void anOversizedLengthIsRefused() {
        assertThatThrownBy(() -> Nbt.read(HexFormat.of().parseHex("0a00000c00007fffffff00")))
                .hasMessageContaining("A length of 2147483647 does not fit");
    }

    @Test
    void nestingEndsAt512() {
        CompoundTag deepest = Snbt.parseCompound("{a:".repeat(512) + "1" + "}".repeat(512));

        assertThat(Nbt.read(Nbt.write(deepest))).isEqualTo(deepest);
        assertThatThrownBy(() -> Nbt.write(new CompoundTag().put("a", deepest))).hasMessageContaining("512");
        assertThatThrownBy(() -> Nbt.read(HexFormat.of().parseHex("0a0000".repeat(513))))
                .hasMessageContaining("512");
    }

    @Test
    void aStringTooLongForItsLengthFieldIsRefused() {
        assertThatThrownBy(() -> Nbt.write(new CompoundTag().putString("a", "x".repeat(65_536))))
                .hasMessageContaining("over the limit");
    }
}
