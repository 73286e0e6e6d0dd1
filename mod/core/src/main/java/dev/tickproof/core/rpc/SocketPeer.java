package dev.tickproof.core.rpc;

import dev.tickproof.core.ops.Peer;
import dev.tickproof.core.state.Grant;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.enums.ReadyState;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;

/** One websocket. The door's thread reads it; any thread sends, and writes what the socket takes without waiting. */
final class SocketPeer implements Peer {
    private static final int MAX_HANDSHAKE_BYTES = 16 << 10;
    private static final long MAX_BACKLOG_BYTES = 32 << 20;
    /** The JDK copies all that it is offered, however little the socket then takes. */
    private static final int WRITE_BYTES = 256 << 10;

    private final SelectionKey key;
    private final SocketChannel channel;
    private final WebSocketImpl protocol;
    private final long acceptedAt = System.nanoTime();
    private final Deque<ByteBuffer> unsent = new ArrayDeque<>();
    private long backlog;
    private long handshakeBytes;
    private Grant grant;

    SocketPeer(SelectionKey key, HandshakeAuth auth) {
        this.key = key;
        channel = (SocketChannel) key.channel();
        protocol = new WebSocketImpl(auth, List.of(new Draft_6455(List.of(), Request.MAX_BYTES)));
        protocol.setAttachment(this);
    }

    @Override
    public void send(String message) {
        enqueue(message);
        flush();
    }

    @Override
    public void stream(String message) {
        enqueue(message);
        try {
            setWriting(true);
        } catch (CancelledKeyException _) {
            disconnect();
        }
    }

    @Override
    public boolean takesNotifications() {
        return true;
    }

    @Override
    public boolean isOpen() {
        return protocol.isOpen() && channel.isOpen();
    }

    @Override
    public synchronized long backlog() {
        for (ByteBuffer frame = protocol.outQueue.poll(); frame != null; frame = protocol.outQueue.poll()) {
            unsent.add(frame);
            backlog += frame.remaining();
        }
        return backlog;
    }

    /** That of the token which it gave in its handshake. */
    Grant grant() {
        return grant;
    }

    void setGrant(Grant given) {
        grant = given;
    }

    /** The library answers every refusal with 404, so the true status is queued ahead of its answer. */
    void refuse(String status) {
        String response = "HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
        protocol.outQueue.add(ByteBuffer.wrap(response.getBytes(StandardCharsets.US_ASCII)));
    }

    boolean isHandshaking() {
        return channel.isOpen() && protocol.getReadyState() == ReadyState.NOT_YET_CONNECTED;
    }

    long ageNanos() {
        return System.nanoTime() - acceptedAt;
    }

    /** Takes in what has arrived, by way of a buffer that is the caller's again afterwards. */
    void read(ByteBuffer buffer) throws IOException {
        int count = channel.read(buffer.clear());
        handshakeBytes += isHandshaking() ? count : 0;
        if (count < 0 || handshakeBytes > MAX_HANDSHAKE_BYTES) {
            disconnect();
        } else if (count > 0) {
            protocol.decode(buffer.flip());
        }
    }

    /** Writes what the socket takes, and leaves the rest to the door's thread. */
    synchronized void flush() {
        try {
            boolean closing = protocol.isFlushAndClose() || protocol.isClosed();
            boolean taken = true;
            while (taken && backlog() > 0) {
                taken = writeSome();
            }
            if (taken && closing) {
                disconnect();
            } else {
                setWriting(!taken);
            }
        } catch (IOException | CancelledKeyException _) {
            disconnect();
        }
    }

    void sendCloseFrame() {
        protocol.close(CloseFrame.GOING_AWAY);
        flush();
    }

    synchronized void disconnect() {
        try {
            channel.close();
        } catch (IOException _) {
            // Nothing is left to do with it.
        }
        protocol.outQueue.clear();
        unsent.clear();
        backlog = 0;
        // A channel is only released by the selector's next round.
        key.selector().wakeup();
    }

    private void enqueue(String message) {
        if (backlog() > MAX_BACKLOG_BYTES) {
            disconnect();
            return;
        }
        try {
            protocol.send(message);
        } catch (WebsocketNotConnectedException _) {
            // The caller has gone. CallHistory keeps the reply for when it asks again.
        }
    }

    /** Returns whether the socket took all that it was offered. */
    private boolean writeSome() throws IOException {
        ByteBuffer frame = unsent.element();
        int offered = Math.min(frame.remaining(), WRITE_BYTES);
        int written = channel.write(frame.slice(frame.position(), offered));
        backlog -= written;
        if (!frame.position(frame.position() + written).hasRemaining()) {
            unsent.remove();
        }
        return written == offered;
    }

    private synchronized void setWriting(boolean writing) {
        int wanted = SelectionKey.OP_READ | (writing ? SelectionKey.OP_WRITE : 0);
        if (key.interestOps() != wanted) {
            key.interestOps(wanted).selector().wakeup();
        }
    }
}
