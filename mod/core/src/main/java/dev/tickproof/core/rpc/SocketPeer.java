package dev.tickproof.core.rpc;

import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.state.Grant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;

/** One websocket. The library would queue without limit for a client that does not read, so the limit is here. */
final class SocketPeer implements Peer {
    private static final long MAX_BACKLOG_CHARS = 32 << 20;

    private final WebSocketImpl socket;
    private final Grant grant;
    /** The sizes of the messages that may still be in the library's queue, which has one entry for each. */
    private final Deque<Integer> queued = new ArrayDeque<>();

    private long backlog;

    SocketPeer(WebSocketImpl socket, Grant grant) {
        this.socket = socket;
        this.grant = grant;
    }

    Grant grant() {
        return grant;
    }

    @Override
    public void send(String message) {
        if (backlog() > MAX_BACKLOG_CHARS) {
            socket.closeConnection(CloseFrame.POLICY_VALIDATION, "Replies are not being read");
            return;
        }
        try {
            socket.send(message);
            count(message.length());
        } catch (WebsocketNotConnectedException _) {
            // The caller has gone. The ledger keeps the reply for when it asks again.
        }
    }

    @Override
    public boolean takesNotifications() {
        return true;
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public synchronized long backlog() {
        while (queued.size() > socket.outQueue.size()) {
            backlog -= queued.remove();
        }
        return backlog;
    }

    private synchronized void count(int chars) {
        queued.add(chars);
        backlog += chars;
    }
}
