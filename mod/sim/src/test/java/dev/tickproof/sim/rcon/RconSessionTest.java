package dev.tickproof.sim.rcon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RconSessionTest {
    private final List<String> ran = new ArrayList<>();
    private String reply = "";
    private final RconSession session = new RconSession("secret", command -> {
        ran.add(command);
        return reply;
    });

    private record Packet(int id, int type, String text) {
        static Packet of(byte[] bytes) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            assertThat(buffer.getInt()).isEqualTo(bytes.length - 4);
            assertThat(bytes).endsWith(0, 0);
            return new Packet(buffer.getInt(), buffer.getInt(), new String(bytes, 12, bytes.length - 14, UTF_8));
        }
    }

    private List<Packet> send(int id, int type, String text) {
        return session.receive(RconSession.packet(id, type, text)).stream()
                .map(Packet::of)
                .toList();
    }

    private List<String> piecesOf(String text) {
        reply = text;
        send(1, 3, "secret");
        return send(2, 2, "anything").stream().map(Packet::text).toList();
    }

    @Test
    void readsAndWritesTheGamesBytes() {
        HexFormat hex = HexFormat.of();
        List<byte[]> packets = session.receive(hex.parseHex("100000000700000003000000" + "736563726574" + "0000"));

        assertThat(packets).map(hex::formatHex).containsExactly("0a0000000700000002000000" + "0000");
    }

    @Test
    void runsCommandsOnlyWhileLoggedIn() {
        Packet refusal = new Packet(-1, 2, "");
        assertThat(send(1, 2, "before")).containsExactly(refusal);
        send(2, 3, "secret");
        assertThat(send(3, 2, "during")).containsExactly(new Packet(3, 0, ""));
        assertThat(send(4, 3, "wrong")).containsExactly(refusal);
        assertThat(send(5, 2, "after")).containsExactly(refusal);

        assertThat(ran).containsExactly("during");
    }

    @Test
    void answersAnUnknownTypeInHex() {
        assertThat(send(9, 200, "")).containsExactly(new Packet(9, 0, "Unknown request c8"));
    }

    @Test
    void splitsRepliesByUtf16UnitsWithNoEndMarker() {
        assertThat(piecesOf("x".repeat(4096))).map(String::length).containsExactly(4096);
        assertThat(piecesOf("x".repeat(8192))).map(String::length).containsExactly(4096, 4096);
        assertThat(piecesOf("€".repeat(4097))).containsExactly("€".repeat(4096), "€");
    }

    @Test
    void damagesASurrogatePairOnTheBoundary() {
        assertThat(piecesOf("x".repeat(4095) + "😀")).containsExactly("x".repeat(4095) + "?", "?");
    }

    @Test
    void hangsUpOnAReadThatIsNotExactlyOnePacket() {
        send(1, 3, "secret");
        byte[] packet = RconSession.packet(2, 2, "seed");
        byte[] two =
                ByteBuffer.allocate(2 * packet.length).put(packet).put(packet).array();

        for (int size = 0; size <= two.length; size++) {
            assertThat(session.receive(Arrays.copyOf(two, size))).hasSize(size == packet.length ? 1 : 0);
        }
        assertThat(ran).containsExactly("seed");
    }

    @Test
    void noBytesBreakItOrRunACommandWithoutThePassword() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            byte[] read = new byte[random.nextInt(random.nextBoolean() ? 24 : RconSession.READ_SIZE + 1)];
            random.nextBytes(read);
            if (read.length >= 12 && random.nextInt(4) > 0) {
                ByteBuffer.wrap(read)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(read.length - 4)
                        .putInt(8, random.nextInt(5));
            }
            session.receive(read).forEach(Packet::of);
        }
        assertThat(ran).isEmpty();
    }
}
