package dev.tickproof.core.rpc;

import com.google.gson.JsonNull;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.ServerHandshakeBuilder;
import org.java_websocket.server.WebSocketServer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The websocket listener. Only a client with a token, and no browser, gets past its handshake. */
public final class WebSocketDoor implements Closeable {
    private static final Logger LOGGER = LoggerFactory.getLogger(WebSocketDoor.class);
    private static final String BEARER = "Bearer ";
    private static final int DECODER_THREADS = 2;
    private static final int PENDING_CONNECTIONS = 256;
    private static final int MAX_CONNECTIONS = 512;
    private static final Duration START_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(500);
    private static final Duration NUDGE_INTERVAL = Duration.ofMillis(50);

    private final Reception reception;
    private final Lobby lobby = new Lobby();
    private final Server server;
    private final CompletableFuture<Void> listening = new CompletableFuture<>();
    private final ScheduledExecutorService nudger = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("tickproof-nudger").daemon().factory());

    /** Returns once it listens. Calls wait for the server thread, so none runs before that has finished starting. */
    public WebSocketDoor(String host, int port, Reception reception) throws IOException {
        this.reception = reception;
        server = new Server(new InetSocketAddress(host, port));
        server.start();
        try {
            listening.orTimeout(START_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            throw new IOException(
                    "Tickproof cannot listen on " + host + ":" + port + " ("
                            + e.getCause().getMessage()
                            + "). Free the port, or change host or port in tickproof/config.json.",
                    e);
        }
        long interval = NUDGE_INTERVAL.toMillis();
        nudger.scheduleWithFixedDelay(this::nudge, interval, interval, TimeUnit.MILLISECONDS);
        nudger.scheduleWithFixedDelay(lobby::sweep, interval, interval, TimeUnit.MILLISECONDS);
    }

    public int port() {
        return server.getPort();
    }

    @Override
    public void close() {
        nudger.shutdownNow();
        try {
            server.stop((int) STOP_TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The library can miss a message that is queued just as it finishes writing the one before. */
    private void nudge() {
        server.getConnections().stream().filter(WebSocket::hasBufferedData).forEach(server::onWriteDemand);
    }

    private final class Server extends WebSocketServer {
        Server(InetSocketAddress address) {
            super(address, DECODER_THREADS, List.of(new Draft_6455(List.of(), Request.MAX_BYTES)));
            setWebSocketFactory(lobby);
            setTcpNoDelay(true);
            setReuseAddr(true);
            setMaxPendingConnections(PENDING_CONNECTIONS);
            setDaemon(true);
            // A blocking client answers no pings while it is idle.
            setConnectionLostTimeout(0);
        }

        @Override
        public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
                WebSocket socket, Draft draft, ClientHandshake request) throws InvalidDataException {
            WebSocketImpl connection = (WebSocketImpl) socket;
            if (request.hasFieldValue("Origin")) {
                throw deny(connection, "403 Forbidden", "browser origin");
            }
            String header = request.getFieldValue("Authorization");
            boolean hasToken = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
            Optional<Grant> grant =
                    hasToken ? reception.authenticate(header.substring(BEARER.length())) : Optional.empty();
            if (grant.isEmpty()) {
                throw deny(connection, "401 Unauthorized", hasToken ? "wrong token" : "no token");
            }
            // A client that leaks connections must not use up the file handles that the world is saved with.
            if (getConnections().size() >= MAX_CONNECTIONS) {
                throw deny(connection, "503 Service Unavailable", "too many connections");
            }
            socket.setAttachment(new SocketPeer(connection, grant.get()));
            return super.onWebsocketHandshakeReceivedAsServer(socket, draft, request);
        }

        @Override
        public void onMessage(WebSocket socket, String text) {
            SocketPeer peer = socket.getAttachment();
            reception.receive(text, peer.grant(), peer);
        }

        @Override
        public void onMessage(WebSocket socket, ByteBuffer bytes) {
            Refusal refusal = new Refusal(Refusal.Code.BAD_REQUEST, "The message is binary.", "Send JSON as text.");
            socket.<SocketPeer>getAttachment().send(Replies.error(JsonNull.INSTANCE, refusal));
        }

        @Override
        public void onError(WebSocket socket, Exception error) {
            if (socket == null && !listening.completeExceptionally(error)) {
                LOGGER.error("The websocket listener failed", error);
            }
        }

        @Override
        public void onStart() {
            listening.complete(null);
        }

        @Override
        public void onOpen(WebSocket socket, ClientHandshake handshake) {}

        @Override
        public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

        /** The library answers every refusal with 404, so the true status is queued ahead of its answer. */
        private InvalidDataException deny(WebSocketImpl socket, String status, String reason) {
            reception.logDenial("websocket", reason);
            String response = "HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
            socket.outQueue.add(ByteBuffer.wrap(response.getBytes(StandardCharsets.US_ASCII)));
            return new InvalidDataException(CloseFrame.POLICY_VALIDATION, reason);
        }
    }
}
