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
 * The websocket listener: one thread that accepts and reads. The library speaks the protocol, but its own server is not
 * used: that passes each call between four threads, and keeps a silent or deaf client's bytes without limit.
 */
public final class WebSocketDoor implements Closeable {
    private static final Logger LOGGER = LoggerFactory.getLogger(WebSocketDoor.class);
    private static final int MAX_GREETING = 256;
    private static final int READ_BYTES = 64 << 10;
    private static final Duration HANDSHAKE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(500);
    private static final Duration ROUND = Duration.ofMillis(250);

    private final Doorkeeper doorkeeper;
    private final ServerSocketChannel listener;
    private final Selector selector;
    private final Thread thread;
    private final ByteBuffer buffer = ByteBuffer.allocate(READ_BYTES);
    /** Those who may not have finished their handshake, earliest first. */
    private final Deque<SocketPeer> greeting = new ArrayDeque<>();

    private volatile boolean closing;

    /** Returns once it listens. Calls wait for the server thread, so none runs before that has finished starting. */
    public WebSocketDoor(String host, int port, Reception reception) throws IOException {
        doorkeeper = new Doorkeeper(reception);
        listener = ServerSocketChannel.open();
        try {
            listener.bind(new InetSocketAddress(host, port), MAX_GREETING);
        } catch (IOException | UnresolvedAddressException e) {
            listener.close();
            throw new IOException(
                    "Tickproof cannot listen on " + host + ":" + port + " ("
                            + (e instanceof IOException ? e.getMessage() : "Unknown host")
                            + "). Free the port, or change host or port in tickproof/config.json.",
                    e);
        }
        selector = Selector.open();
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        thread = Thread.ofPlatform().name("tickproof-door").daemon().start(this::serve);
    }

    public int port() {
        return listener.socket().getLocalPort();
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
                listener) {
            while (!closing) {
                selector.select(this::attend, ROUND.toMillis());
                dismissDawdlers();
            }
            listener.keyFor(selector).cancel();
            seeOff();
        } catch (IOException e) {
            LOGGER.error("The websocket listener failed", e);
        }
    }

    private void attend(SelectionKey key) {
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
            peer.hangUp();
        } catch (RuntimeException | VirtualMachineError e) {
            peer.hangUp();
            LOGGER.error("A websocket failed", e);
        }
    }

    private void accept() {
        try {
            SocketChannel channel = listener.accept();
            if (channel != null) {
                SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                SocketPeer peer = new SocketPeer(key, doorkeeper);
                key.attach(peer);
                greeting.add(peer);
                channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            }
        } catch (IOException e) {
            LOGGER.warn("A connection could not be accepted: {}", e.toString());
            // With no file handle left, trying again at once would only spin.
            LockSupport.parkNanos(ROUND.toNanos());
        }
    }

    /** Hangs up on those whose handshake takes too long, and on the earliest if there are too many. */
    private void dismissDawdlers() {
        greeting.removeIf(peer -> !peer.isGreeting());
        while (!greeting.isEmpty()
                && (greeting.size() > MAX_GREETING
                        || greeting.element().nanosSinceArrival() > HANDSHAKE_TIMEOUT.toNanos())) {
            greeting.remove().hangUp();
        }
    }

    /** Gives the last replies a moment to leave. */
    private void seeOff() throws IOException {
        List<SocketPeer> peers = selector.keys().stream()
                .map(SelectionKey::attachment)
                .filter(SocketPeer.class::isInstance)
                .map(SocketPeer.class::cast)
                .toList();
        peers.forEach(SocketPeer::sayGoodbye);
        long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
        while (peers.stream().anyMatch(peer -> peer.backlog() > 0) && System.nanoTime() - deadline < 0) {
            selector.select(this::attend, 1);
        }
        peers.forEach(SocketPeer::hangUp);
    }
}
