package dev.tickproof.core.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParseException;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
    @ParameterizedTest
    @CsvSource({
        "0.0, 0.0",
        "-0.0, -0.0",
        "1E2, 100.0",
        "0.0001, 0.0001",
        "0.00001, 1e-05",
        "-3.7e-4, -0.00037",
        "1e7, 10000000.0",
        "12345678.5, 12345678.5",
        "1e15, 1000000000000000.0",
        "1e16, 1e+16",
        "1.5e300, 1.5e+300",
        "4.9e-324, 5e-324",
        "-0, 0",
        "123456789012345678901234, 123456789012345678901234"
    })
    void spellsNumbersAsPythonDoes(String sent, String printed) {
        assertThat(JsonText.canonical(Json.parse(sent))).isEqualTo(printed);
    }

    @Property(seed = "1", tries = 500)
    void everyFiniteDoubleReadsBackToTheSameBits(@ForAll long bits) {
        double value = Double.longBitsToDouble(bits);
        Assume.that(Double.isFinite(value));
        assertThat(Double.doubleToRawLongBits(Double.parseDouble(JsonText.compact(Json.of(value)))))
                .isEqualTo(bits);
    }

    @Property(seed = "2", tries = 200)
    void everyStringReadsBackFromAscii(@ForAll String text) {
        String printed = JsonText.compact(Json.of(text));
        assertThat(printed).matches("[ -~]*");
        assertThat(Json.parse(printed).getAsString()).isEqualTo(text);
    }

    @Test
    void whatJsonCannotHoldBecomesText() {
        assertThat(JsonText.compact(Json.object("a", Double.NaN, "b", Double.NEGATIVE_INFINITY)))
                .isEqualTo("{\"a\":\"NaN\",\"b\":\"-Infinity\"}");
    }

    @Test
    void keysSortByCodePointAndNotByUtf16Unit() {
        assertThat(JsonText.canonical(Json.object("😈", 1, "～", 2, "a", Json.object("z", 3, "y", 4))))
                .isEqualTo("{\"a\":{\"y\":4,\"z\":3},\"\\uff5e\":2,\"\\ud83d\\ude08\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{a:1}", "[1,]", "NaN", "{} {}", "{\"a\":"})
    void refusesWhatIsNotStrictJson(String text) {
        assertThatThrownBy(() -> Json.parse(text)).isInstanceOf(JsonParseException.class);
    }

    @Test
    void nestingEndsAtTheLimit() {
        String deepest = "[".repeat(Json.MAX_NESTING) + "]".repeat(Json.MAX_NESTING);
        assertThat(JsonText.compact(Json.parse(deepest))).isEqualTo(deepest);
        assertThatThrownBy(() -> Json.parse("[" + deepest + "]")).isInstanceOf(JsonParseException.class);
    }
}
