package dev.tickproof.sim.rcon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class RconServerTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private static RconServer echoServer(int port) throws IOException {
        return RconServer.start(new InetSocketAddress(LOOPBACK, port), "secret", Runnable::run, List::of);
    }

    private static String exchange(Socket socket, int type, String text) throws IOException {
        socket.getOutputStream().write(RconSession.packet(1, type, text));
        DataInputStream input = new DataInputStream(socket.getInputStream());
        byte[] packet = input.readNBytes(Integer.reverseBytes(input.readInt()));
        return new String(packet, 8, packet.length - 10, UTF_8);
    }

    @Test
    void takes1446BytesAndHangsUpOnOneMore() throws IOException {
        try (RconServer server = echoServer(0);
                Socket socket = new Socket(LOOPBACK, server.port())) {
            exchange(socket, 3, "secret");

            assertThat(exchange(socket, 2, "x".repeat(1446))).hasSize(1446);
            assertThatThrownBy(() -> exchange(socket, 2, "x".repeat(1447))).isInstanceOf(IOException.class);
        }
    }

    @Test
    void namesAPortInUse() throws IOException {
        try (RconServer first = echoServer(0)) {
            assertThatThrownBy(() -> echoServer(first.port())).hasMessageContainingAll(":" + first.port(), "rcon.port");
        }
    }

    @Test
    void repliesThatOverlapInTimeMix() throws InterruptedException {
        BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
        SharedReplyBuffer replies = new SharedReplyBuffer(tasks::add, List::of);
        CompletableFuture<String> first =
                CompletableFuture.supplyAsync(() -> replies.run("a"), Thread::startVirtualThread);
        Runnable runFirst = tasks.take();
        CompletableFuture<String> second =
                CompletableFuture.supplyAsync(() -> replies.run("b"), Thread::startVirtualThread);
        Runnable runSecond = tasks.take();

        runFirst.run();
        assertThat(first.join()).isEqualTo("a");
        runSecond.run();
        assertThat(second.join()).isEqualTo("ab");
    }

    @Test
    void reportsACommandThatThrows() {
        SharedReplyBuffer replies = new SharedReplyBuffer(Runnable::run, _ -> {
            throw new IllegalStateException("broken");
        });

        assertThat(replies.run("seed")).startsWith("Error executing: seed (").contains("broken");
    }
}
