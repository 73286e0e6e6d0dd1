package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** The grammar's cases are shared with Python, in {@code tests/nbt/snbt_cases.py}. */
class SnbtTest {
    /** What {@code data get entity} printed for a chest minecart on the real game. */
    private static final String RECORDED = "{Motion: [0.0d, 0.0d, 0.0d], Invulnerable: 0b, fall_distance: 0.0d, "
            + "Air: 300s, OnGround: 0b, PortalCooldown: 0, Rotation: [0.0f, 0.0f], Pos: [14.5d, -51.9375d, -21.5d], "
            + "Fire: 0s, Items: [{count: 1, Slot: 0b, id: \"minecraft:stone\"}], "
            + "UUID: [I; -698495653, 13058884, -1996352442, 1455215787], FlippedRotation: 0b, HasTicked: 0b}";

    @Test
    void displayMatchesTheGame() {
        assertThat(Snbt.display(Snbt.parse(RECORDED))).isEqualTo(RECORDED);
    }

    @Test
    void displayOrdersKeysAsAHashMapDoes() {
        assertThat(Snbt.display(Snbt.parse("{Slot:0b,id:a,count:1}"))).isEqualTo("{count: 1, Slot: 0b, id: \"a\"}");
    }

    @Test
    void onlyTheCanonicalFormKeepsNanApartFromText() {
        Tag tag = Snbt.parse("{b: 'say \"hi\"', a: double(NaN)}");

        assertThat(Snbt.canonical(tag)).isEqualTo("{a:double(NaN),b:\"say \\\"hi\\\"\"}");
        assertThat(Snbt.display(tag)).isEqualTo("{a: NaNd, b: 'say \"hi\"'}");
    }

    @Test
    void aValueIsReadFromTheMiddleOfACommand() {
        Parsed<CompoundTag> parsed = Snbt.parseCompound("merge {a: \"}\"} run", 6);

        assertThat(parsed).isEqualTo(new Parsed<>(new CompoundTag().putString("a", "}"), 14));
    }

    @Test
    void errorsGiveThePosition() {
        assertThatThrownBy(() -> Snbt.parse("{a 1}")).hasMessage("Expected ':' at position 3: {a <--[HERE]");
        assertThatThrownBy(() -> Snbt.parseCompound("[]")).hasMessageStartingWith("Expected a compound");
    }
}
