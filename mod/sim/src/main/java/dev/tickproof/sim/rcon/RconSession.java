package dev.tickproof.sim.rcon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The protocol of the game's {@code RconClient}, without I/O: it takes the bytes of one read and returns packets. */
final class RconSession {
    /** The most that one read takes, which leaves 1,446 bytes for a command. */
    static final int READ_SIZE = 1460;

    /** Replies are split after this many UTF-16 units, whatever their size in bytes. */
    private static final int REPLY_UNITS = 4096;

    private static final int HEADER_SIZE = 3 * Integer.BYTES;
    private static final int TERMINATOR_SIZE = 2;

    private static final int LOGIN = 3;
    private static final int COMMAND = 2;
    private static final int LOGIN_REPLY = 2;
    private static final int REPLY = 0;
    private static final int REFUSED_ID = -1;

    private final byte[] password;
    private final UnaryOperator<String> commands;
    private boolean loggedIn;

    RconSession(String password, UnaryOperator<String> commands) {
        this.password = password.getBytes(UTF_8);
        this.commands = commands;
    }

    /** The reply to one read. If the read was not exactly one packet it is empty, which means disconnect. */
    List<byte[]> receive(byte[] read) {
        ByteBuffer packet = ByteBuffer.wrap(read).order(ByteOrder.LITTLE_ENDIAN);
        if (read.length < HEADER_SIZE || packet.getInt() != read.length - Integer.BYTES) {
            return List.of();
        }
        int id = packet.getInt();
        int type = packet.getInt();
        return switch (type) {
            case LOGIN -> logIn(id, body(read));
            case COMMAND -> loggedIn ? reply(id, commands.apply(body(read))) : refusal();
            default -> reply(id, "Unknown request " + Integer.toHexString(type));
        };
    }

    private List<byte[]> logIn(int id, String attempt) {
        loggedIn = !attempt.isEmpty() && MessageDigest.isEqual(attempt.getBytes(UTF_8), password);
        return loggedIn ? List.of(packet(id, LOGIN_REPLY, "")) : refusal();
    }

    private static List<byte[]> refusal() {
        return List.of(packet(REFUSED_ID, LOGIN_REPLY, ""));
    }

    private static List<byte[]> reply(int id, String text) {
        List<byte[]> packets = new ArrayList<>();
        for (int start = 0; start == 0 || start < text.length(); start += REPLY_UNITS) {
            packets.add(packet(id, REPLY, text.substring(start, Math.min(text.length(), start + REPLY_UNITS))));
        }
        return packets;
    }

    private static String body(byte[] read) {
        int end = HEADER_SIZE;
        while (end < read.length && read[end] != 0) {
            end++;
        }
        return new String(read, HEADER_SIZE, end - HEADER_SIZE, UTF_8);
    }

    static byte[] packet(int id, int type, String text) {
        byte[] body = text.getBytes(UTF_8);
        int size = HEADER_SIZE + body.length + TERMINATOR_SIZE;
        return ByteBuffer.allocate(size)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(size - Integer.BYTES)
                .putInt(id)
                .putInt(type)
                .put(body)
                .array();
    }
}
