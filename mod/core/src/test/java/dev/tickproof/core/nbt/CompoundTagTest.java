package dev.tickproof.core.nbt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
    void itBehavesAsAnOrderedMapAtEverySize() {
        Random random = new Random(3);
        CompoundTag tag = new CompoundTag();
        Map<String, Tag> model = new LinkedHashMap<>();
        for (int i = 0; i < 2000; i++) {
            String key = "k" + random.nextInt(50);
            if (random.nextBoolean()) {
                model.put(key, tag.putInt(key, i).get(key));
            } else {
                assertThat(tag.remove(key)).isEqualTo(model.remove(key));
            }
            assertThat(tag.keys()).isEqualTo(List.copyOf(model.keySet()));
            assertThat(tag.keys().stream().map(tag::get).toList()).isEqualTo(List.copyOf(model.values()));
        }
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
