package dev.tickproof.core.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.rpc.UsedIds.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void storedIdsBelongToAnEarlierSessionAndDamageIsRefused(@TempDir Path folder) throws IOException {
        UsedIdsFile file = new UsedIdsFile(folder.resolve("used-ids.bin"));
        UsedIds before = new UsedIds();
        before.add("ran", Reason.RAN);
        file.write(before, 7);

        UsedIds after = new UsedIds();
        assertThat(file.readInto(after)).isEqualTo(7);
        assertThat(after.find("ran")).contains(Reason.RAN_IN_EARLIER_SESSION);
        assertThat(after.find("never seen")).isEmpty();

        byte[] bytes = Files.readAllBytes(file.path());
        bytes[bytes.length / 2] ^= 1;
        Files.write(file.path(), bytes);
        assertThatThrownBy(() -> file.readInto(after)).hasMessageContaining("is damaged");
    }

    private static Reason reason(int index) {
        return Reason.values()[index % Reason.values().length];
    }
}
