package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class CompoundTagTest {
    @Test
    void equalityHeedsTypesButNotOrder() {
        assertThat(Snbt.parse("{a: 1, b: [I; 2]}"))
                .isEqualTo(Snbt.parse("{b: [I; 2], a: 1}"))
                .hasSameHashCodeAs(Snbt.parse("{b: [I; 2], a: 1}"))
                .isNotEqualTo(Snbt.parse("{a: 1b, b: [I; 2]}"));
    }

    @Test
    void mergeJoinsCompoundsAndReplacesTheRest() {
        CompoundTag tag = Snbt.parseCompound("{a: {x: 1, y: 2}, list: [1, 2], kept: 1}");

        tag.merge(Snbt.parseCompound("{a: {y: 3}, list: [9]}"));

        assertThat(tag).hasToString("{a:{x:1,y:3},kept:1,list:[9]}");
    }

    @Test
    void aCopySharesNoCompound() {
        CompoundTag original = Snbt.parseCompound("{Items: [{count: 1}]}");

        original.copy().getList("Items").compounds().getFirst().putInt("count", 2);

        assertThat(original).hasToString("{Items:[{count:1}]}");
    }

    @Test
    void gettersConvertNumbersAndFallBackOtherwise() {
        CompoundTag tag = Snbt.parseCompound("{n: 3b, s: x, Pos: [1, 2.5f], Motion: [1, x]}");

        assertThat(tag.getDouble("n", 0)).isEqualTo(3);
        assertThat(tag.getInt("s", 7)).isEqualTo(7);
        assertThat(tag.getDoubles("Pos", 0, 0)).containsExactly(1, 2.5);
        assertThat(tag.getDoubles("Pos", 0, 0, 0)).containsExactly(0, 0, 0);
        assertThat(tag.getDoubles("Motion", 0, 0)).containsExactly(0, 0);
    }

    @Test
    void aUuidIsFourInts() {
        UUID uuid = UUID.fromString("d65dcd5b-00c7-4344-8902-144656bcd4ab");
        CompoundTag tag = new CompoundTag().putUuid("UUID", uuid);

        assertThat(tag).hasToString("{UUID:[I;-698495653,13058884,-1996352442,1455215787]}");
        assertThat(tag.getUuid("UUID")).isEqualTo(uuid);
    }
}
