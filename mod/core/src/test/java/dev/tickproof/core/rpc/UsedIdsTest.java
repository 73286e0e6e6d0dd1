package dev.tickproof.core.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.rpc.UsedIds.Reason;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UsedIdsTest {
    @Test
    void keepsThePromisedNumberOfIdsWithTheirReasonsAndThenForgets() {
        UsedIds used = new UsedIds();
        int count = 2 * UsedIds.KEPT_AT_LEAST + 1;
        IntStream.range(0, count).forEach(i -> used.add("id-" + i, reason(i)));

        assertThat(IntStream.range(count - UsedIds.KEPT_AT_LEAST, count)
                        .allMatch(i -> used.find("id-" + i).orElse(null) == reason(i)))
                .isTrue();
        assertThat(used.find("id-0")).isEmpty();
        assertThat(used.find("never seen")).isEmpty();
    }

    private static Reason reason(int index) {
        return Reason.values()[index % Reason.values().length];
    }
}
