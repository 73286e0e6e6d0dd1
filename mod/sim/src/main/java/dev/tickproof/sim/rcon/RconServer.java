package dev.tickproof.sim.rcon;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The game's {@code RconThread}: listens for RCON clients and serves each on a thread of its own. */
public final class RconServer implements Closeable {
    private static final int MAX_CLIENTS = 256;
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(1);

    private final ServerSocket listener;
    private final String password;
    private final SharedReplyBuffer replies;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final Thread acceptor =
            Thread.ofPlatform().daemon().name("RCON Listener").unstarted(this::acceptClients);

    private RconServer(ServerSocket listener, String password, SharedReplyBuffer replies) {
        this.listener = listener;
        this.password = password;
        this.replies = replies;
    }

    /** Starts listening, or throws with a message for the user. {@code commands} runs on the server thread. */
    public static RconServer start(
            InetSocketAddress address, String password, Executor serverThread, Function<String, List<String>> commands)
            throws IOException {
        RconServer server = new RconServer(bind(address), password, new SharedReplyBuffer(serverThread, commands));
        server.acceptor.start();
        return server;
    }

    private static ServerSocket bind(InetSocketAddress address) throws IOException {
        ServerSocket listener = new ServerSocket();
        try {
            listener.bind(address, MAX_CLIENTS);
            return listener;
        } catch (IOException e) {
            listener.close();
            throw new IOException(
                    "RCON cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                            + e.getMessage() + "). Free that port, or change rcon.port or server-ip in"
                            + " server.properties.",
                    e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    private void acceptClients() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException _) {
                // Either the listener was closed, which ends the loop, or one client left before it was admitted.
            }
        }
    }

    private void admit(Socket client) throws IOException {
        if (clients.size() >= MAX_CLIENTS) {
            client.close();
            return;
        }
        clients.add(client);
        Thread.ofPlatform().daemon().name("RCON Client").start(() -> serve(client));
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            exchangePackets(client);
        } catch (IOException _) {
            // The client has gone, and nobody is left to tell.
        } finally {
            clients.remove(client);
        }
    }

    private void exchangePackets(Socket client) throws IOException {
        RconSession session = new RconSession(password, replies::run);
        InputStream input = client.getInputStream();
        byte[] buffer = new byte[RconSession.READ_SIZE];
        for (int size = input.read(buffer); size >= 0; size = input.read(buffer)) {
            List<byte[]> packets = session.receive(Arrays.copyOf(buffer, size));
            if (packets.isEmpty()) {
                return;
            }
            for (byte[] packet : packets) {
                client.getOutputStream().write(packet);
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket client : clients) {
            client.close();
        }
        try {
            // The port is free only once that thread has left `accept`.
            acceptor.join(STOP_TIMEOUT);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
