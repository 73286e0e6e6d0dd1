package dev.tickproof.core.rpc;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft;
import org.java_websocket.enums.ReadyState;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.server.DefaultWebSocketServerFactory;

/** The connections that have not finished their handshake. The library would keep them, and all they send, for ever. */
final class Lobby extends DefaultWebSocketServerFactory {
    private static final int MAX_WAITING = 256;
    private static final int MAX_HANDSHAKE_BYTES = 16 << 10;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Queue<Guest> waiting = new ConcurrentLinkedQueue<>();

    @Override
    public WebSocketImpl createWebSocket(WebSocketAdapter server, List<Draft> drafts) {
        Guest guest = new Guest(server, drafts);
        waiting.add(guest);
        return guest;
    }

    /** Hangs up on those who have waited too long, and on the earliest if there are too many. */
    void sweep() {
        waiting.removeIf(guest -> !guest.isGreeting());
        while (!waiting.isEmpty() && (waiting.element().isOverdue() || waiting.size() > MAX_WAITING)) {
            waiting.remove().dismiss();
        }
    }

    private static final class Guest extends WebSocketImpl {
        private final long deadline = System.nanoTime() + PATIENCE.toNanos();
        private long handshakeBytes;

        Guest(WebSocketAdapter server, List<Draft> drafts) {
            super(server, drafts);
        }

        @Override
        public void decode(ByteBuffer bytes) {
            handshakeBytes += isGreeting() ? bytes.remaining() : 0;
            if (handshakeBytes > MAX_HANDSHAKE_BYTES) {
                dismiss();
            } else {
                super.decode(bytes);
            }
        }

        boolean isGreeting() {
            return getReadyState() == ReadyState.NOT_YET_CONNECTED;
        }

        boolean isOverdue() {
            return System.nanoTime() - deadline > 0;
        }

        void dismiss() {
            closeConnection(CloseFrame.NEVER_CONNECTED, "No handshake");
        }
    }
}
