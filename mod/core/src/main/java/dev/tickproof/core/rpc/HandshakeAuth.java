package dev.tickproof.core.rpc;

import com.google.gson.JsonNull;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.drafts.Draft;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.Handshakedata;
import org.java_websocket.handshake.ServerHandshakeBuilder;

/**
 * Receives the websocket library's callbacks. It accepts a handshake only with a valid token and not from a browser,
 * and passes later messages to {@link RequestIntake}.
 */
final class HandshakeAuth extends WebSocketAdapter {
    private static final String BEARER = "Bearer ";
    private static final int MAX_CONNECTIONS = 512;

    private final RequestIntake intake;
    private final List<SocketPeer> connected = new ArrayList<>();

    HandshakeAuth(RequestIntake intake) {
        this.intake = intake;
    }

    @Override
    public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
            WebSocket socket, Draft draft, ClientHandshake request) throws InvalidDataException {
        SocketPeer peer = socket.getAttachment();
        if (request.hasFieldValue("Origin")) {
            throw deny(peer, "403 Forbidden", "browser origin");
        }
        String header = request.getFieldValue("Authorization");
        boolean hasToken = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
        Optional<Grant> grant = hasToken ? intake.authenticate(header.substring(BEARER.length())) : Optional.empty();
        if (grant.isEmpty()) {
            throw deny(peer, "401 Unauthorized", hasToken ? "wrong token" : "no token");
        }
        // A client that leaks connections must not use up the file handles that the world is saved with.
        connected.removeIf(other -> !other.isOpen());
        if (connected.size() >= MAX_CONNECTIONS) {
            throw deny(peer, "503 Service Unavailable", "too many connections");
        }
        connected.add(peer);
        peer.setGrant(grant.get());
        return super.onWebsocketHandshakeReceivedAsServer(socket, draft, request);
    }

    @Override
    public void onWebsocketMessage(WebSocket socket, String text) {
        SocketPeer peer = socket.getAttachment();
        intake.receive(text, peer.grant(), peer);
    }

    @Override
    public void onWebsocketMessage(WebSocket socket, ByteBuffer bytes) {
        Refusal refusal = new Refusal(Refusal.Code.BAD_REQUEST, "The message is binary.", "Send JSON as text.");
        socket.<SocketPeer>getAttachment().send(Replies.error(JsonNull.INSTANCE, refusal));
    }

    // The other callbacks are unused: SocketPeer flushes by itself, and reads the connection's state directly.

    @Override
    public void onWriteDemand(WebSocket socket) {}

    @Override
    public void onWebsocketOpen(WebSocket socket, Handshakedata handshake) {}

    @Override
    public void onWebsocketCloseInitiated(WebSocket socket, int code, String reason) {}

    @Override
    public void onWebsocketClosing(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onWebsocketClose(WebSocket socket, int code, String reason, boolean remote) {}

    @Override
    public void onWebsocketError(WebSocket socket, Exception error) {}

    @Override
    public InetSocketAddress getLocalSocketAddress(WebSocket socket) {
        return null;
    }

    @Override
    public InetSocketAddress getRemoteSocketAddress(WebSocket socket) {
        return null;
    }

    private InvalidDataException deny(SocketPeer peer, String status, String reason) {
        intake.logDenial("websocket", reason);
        peer.refuse(status);
        return new InvalidDataException(CloseFrame.POLICY_VALIDATION, reason);
    }
}
