package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NbtPathTest {
    private static final Tag CART = Snbt.parse("""
        {Items: [{Slot: 0b, id: stone, components: {"minecraft:damage": 3}}, {Slot: 1b, id: dirt}],
         UUID: [I; 1, 2], "a.b": 7, Tags: [x, y]}\
        """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Items[].id                           | [stone, dirt]
        Items[-1].Slot                       | [1b]
        Items[{Slot: 1b}].id                 | [dirt]
        Items[{Slot: 1}].id                  | []
        Items[0].components.minecraft:damage | [3]
        Items[2]                             | []
        UUID[1]                              | [2]
        "a.b"                                | [7]
        {Tags: [y]}.UUID[]                   | [1, 2]
        {Tags: []}.UUID                      | []
        {Tags: [y, z]}.UUID                  | []
        """)
    void selects(String path, String found) {
        assertThat(ListTag.of(NbtPath.parse(path).select(CART))).isEqualTo(Snbt.parse(found));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Items[", "Items[x]", "a..b", "a b", "a{", "a[0]b"})
    void refuses(String path) {
        assertThatThrownBy(() -> NbtPath.parse(path))
                .isInstanceOf(NbtException.class)
                .hasMessageContaining("position");
    }

    @Test
    void aPathInACommandEndsAtASpace() {
        Parsed<NbtPath> parsed = NbtPath.parse("get Items[{Slot: 0b}] 2", 4);

        assertThat(parsed.value()).hasToString("Items[{Slot: 0b}]");
        assertThat(parsed.end()).isEqualTo(21);
    }
}
