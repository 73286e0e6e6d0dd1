package dev.tickproof.core.rpc;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Accepts and reads websocket connections on one selector thread.
 *
 * <p>The library handles the protocol, but its own server is not used. That passes each call between four threads, and
 * buffers without limit for a client that never finishes its handshake or never reads.
 */
public final class WebSocketListener implements Closeable {
    private static final Logger LOGGER = LoggerFactory.getLogger(WebSocketListener.class);
    private static final int MAX_HANDSHAKES = 256;
    private static final int READ_BYTES = 64 << 10;
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(500);
    private static final Duration SELECT_TIMEOUT = Duration.ofMillis(250);

    private final HandshakeAuth auth;
    private final ServerSocketChannel server;
    private final Selector selector;
    private final Thread thread;
    private final ByteBuffer buffer = ByteBuffer.allocate(READ_BYTES);
    /** The connections that may still be in their handshake, oldest first. */
    private final Deque<SocketPeer> handshaking = new ArrayDeque<>();

    private volatile boolean closing;

    /** Starts listening. Calls run on the server thread, so none runs before the server has finished starting. */
    public WebSocketListener(String host, int port, RequestIntake intake) throws IOException {
        auth = new HandshakeAuth(intake);
        server = ServerSocketChannel.open();
        try {
            server.bind(new InetSocketAddress(host, port), MAX_HANDSHAKES);
        } catch (IOException | UnresolvedAddressException e) {
            server.close();
            throw new IOException(
                    "Tickproof cannot listen on " + host + ":" + port + " ("
                            + (e instanceof IOException ? e.getMessage() : "Unknown host")
                            + "). Free the port, or change host or port in tickproof/config.json.",
                    e);
        }
        selector = Selector.open();
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        thread = Thread.ofPlatform().name("tickproof-websocket").daemon().start(this::serve);
    }

    public int port() {
        return server.socket().getLocalPort();
    }

    @Override
    public void close() {
        closing = true;
        selector.wakeup();
        try {
            thread.join(STOP_TIMEOUT.multipliedBy(2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve() {
        try (selector;
                server) {
            while (!closing) {
                selector.select(this::handleReady, SELECT_TIMEOUT.toMillis());
                expireHandshakes();
            }
            server.keyFor(selector).cancel();
            drain();
        } catch (IOException e) {
            LOGGER.error("The websocket listener failed", e);
        }
    }

    private void handleReady(SelectionKey key) {
        if (!(key.attachment() instanceof SocketPeer peer)) {
            accept();
            return;
        }
        try {
            if (key.isReadable()) {
                peer.read(buffer);
            }
            peer.flush();
        } catch (IOException | CancelledKeyException _) {
            peer.disconnect();
        } catch (RuntimeException | VirtualMachineError e) {
            peer.disconnect();
            LOGGER.error("A websocket failed", e);
        }
    }

    private void accept() {
        try {
            SocketChannel channel = server.accept();
            if (channel != null) {
                SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                SocketPeer peer = new SocketPeer(key, auth);
                key.attach(peer);
                handshaking.add(peer);
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
        } catch (IOException e) {
            LOGGER.warn("A connection could not be accepted: {}", e.toString());
            // With no file handle left, trying again at once would only spin.
            LockSupport.parkNanos(SELECT_TIMEOUT.toNanos());
        }
    }

    /** Disconnects clients whose handshake takes too long, and the oldest if too many are in their handshake. */
    private void expireHandshakes() {
        handshaking.removeIf(peer -> !peer.isHandshaking());
        while (!handshaking.isEmpty()
                && (handshaking.size() > MAX_HANDSHAKES
                        || handshaking.element().ageNanos() > HANDSHAKE_TIMEOUT.toNanos())) {
            handshaking.remove().disconnect();
        }
    }

    /** Closes every connection, waiting briefly for unsent replies to be written. */
    private void drain() throws IOException {
        List<SocketPeer> peers = selector.keys().stream()
                .map(SelectionKey::attachment)
                .filter(SocketPeer.class::isInstance)
                .map(SocketPeer.class::cast)
                .toList();
        peers.forEach(SocketPeer::sendCloseFrame);
        long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
        while (peers.stream().anyMatch(peer -> peer.backlog() > 0) && System.nanoTime() - deadline < 0) {
            selector.select(this::handleReady, 1);
        }
        peers.forEach(SocketPeer::disconnect);
    }
}
