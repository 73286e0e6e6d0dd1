package dev.tickproof.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class TransfersTest {
    private Instant now = Instant.EPOCH;
    private final Transfers transfers = new Transfers(() -> now);

    @Test
    void onlyAnIdleTransferExpires() {
        transfers.put("idle", 0, new byte[] {1});
        transfers.put("busy", 0, new byte[] {1});
        now = now.plus(Transfers.LIFETIME).minusSeconds(1);
        transfers.put("busy", 1, new byte[] {2});
        now = now.plusSeconds(1);
        assertGone("idle");
        assertThat(transfers.take("busy")).containsExactly(1, 2);
        assertGone("busy");
    }

    @Test
    void theOldestMakesRoomForMoreFilesOrMoreBytes() {
        for (int i = 0; i <= Transfers.MAX_FILES; i++) {
            transfers.put("small-" + i, 0, new byte[1]);
        }
        assertGone("small-0");
        assertThat(transfers.take("small-1")).hasSize(1);
        transfers.put("large", 0, new byte[Transfers.MAX_BYTES]);
        assertGone("small-" + Transfers.MAX_FILES);
        assertThatThrownBy(() -> transfers.put("large", Transfers.MAX_BYTES, new byte[1]))
                .hasMessageContaining("at most 64 MiB");
    }

    @Test
    void aDownloadEndsWithItsLastPiece() {
        transfers.put("file", 0, new byte[Transfers.PIECE_BYTES + 5]);
        assertThat(transfers.get("file", 0)).hasSize(Transfers.PIECE_BYTES);
        assertThat(transfers.get("file", Transfers.PIECE_BYTES)).hasSize(5);
        assertGone("file");
    }

    private void assertGone(String name) {
        assertThatThrownBy(() -> transfers.take(name)).hasMessageContaining("no such transfer");
    }
}
