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

/** One websocket connection. The listener's thread reads from it. Any thread may send, and sending never blocks. */
final class SocketPeer implements Peer {
    private static final int MAX_HANDSHAKE_BYTES = 16 << 10;
    private static final long MAX_BACKLOG_BYTES = 32 << 20;
    /**
     * The most bytes for one write. The JDK copies the whole buffer that it is given, even if the socket accepts
     * little.
     */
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

    /** Returns the grant of the token that the client gave in its handshake. */
    Grant grant() {
        return grant;
    }

    void setGrant(Grant given) {
        grant = given;
    }

    /** Rejects the handshake. The library always answers 404, so the real status is queued ahead of its answer. */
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

    /**
     * Reads and decodes the available bytes. {@code buffer} is scratch space, which the caller may reuse afterwards.
     */
    void read(ByteBuffer buffer) throws IOException {
        int count = channel.read(buffer.clear());
        handshakeBytes += isHandshaking() ? count : 0;
        if (count < 0 || handshakeBytes > MAX_HANDSHAKE_BYTES) {
            disconnect();
        } else if (count > 0) {
            protocol.decode(buffer.flip());
        }
    }

    /** Writes as much as the socket accepts now, and leaves the rest to the listener's thread. */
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
            // The connection is being discarded anyway.
        }
        protocol.outQueue.clear();
        unsent.clear();
        backlog = 0;
        // A closed channel is released only when the selector next wakes.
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

    /** Writes part of the next frame, and returns whether the socket accepted that whole part. */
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
