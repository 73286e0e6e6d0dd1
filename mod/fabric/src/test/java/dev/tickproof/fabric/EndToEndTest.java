package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import net.fabricmc.fabric.api.command.v2.CommandRegistrationCallback;
import net.fabricmc.fabric.api.event.lifecycle.v1.ServerLifecycleEvents;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.server.dedicated.DedicatedServer;
import org.java_websocket.client.WebSocketClient;
import org.java_websocket.handshake.ServerHandshake;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole mod with the real core, started through its entry point and called over a websocket. */
class EndToEndTest {
    private final DedicatedServer server = new DedicatedServer();
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream realErrors = System.err;

    @TempDir
    Path folder;

    private WebSocketClient client;
    private int calls;

    @BeforeEach
    void loadTheMod() {
        System.setErr(new PrintStream(log, true));
        System.setProperty(FabricLoader.GAME_DIR, folder.toString());
        new TickproofMod().onInitialize();
        CommandRegistrationCallback.EVENT.listener.register(server.getCommands().dispatcher, null, null);
    }

    @AfterEach
    void stopTheServer() {
        ServerLifecycleEvents.SERVER_STOPPING.listener.onServerStopping(server);
        System.setErr(realErrors);
    }

    @Test
    void aClickOverTheWebsocketIsTheCauseOfALaterBlockEvent() throws Exception {
        server.pauseSeconds = 60;
        start(0);
        connect();
        assertThat(log.toString()).contains("listening on ws://127.0.0.1:", "pause-when-empty-seconds=0");
        JsonObject state = call("state", "{}");
        assertThat(state.get("engine").getAsString()).isEqualTo("fabric");
        assertThat(state.getAsJsonArray("capabilities")).hasSize(4);

        call("load", "{corner: [0, 0, 0], opposite: [8, 8, 8]}");
        call("freeze", "{}");
        call("place", "{blocks: [{pos: [1, 1, 3], state: 'note_block'}]}");
        call("watch", "{regions: [{name: 'all', corner: [0, 0, 0], opposite: [8, 8, 8]}]}");
        call("operator.spawn", "{name: 'Operator', pos: [1.5, 0, 0.5]}");
        call("run.open", "{run: 'one'}");
        assertThat(call("use", "{pos: [1, 1, 3]}").get("reacted").getAsBoolean())
                .isTrue();
        String click = "use-" + calls;
        long before = server.overworld().getGameTime();
        call("step", "{ticks: 7}");
        JsonObject note = call("events", "{types: ['block_event']}")
                .getAsJsonArray("events")
                .get(0)
                .getAsJsonObject();

        assertThat(call("why", "{seq: " + note.get("seq") + "}").get("call").getAsString())
                .isEqualTo(click);
        assertThat(server.overworld().getGameTime()).isEqualTo(before + 7);
        assertThat(console("tickproof status")).contains("on fabric", "Run: one");

        client.closeBlocking();
        ServerLifecycleEvents.SERVER_STOPPING.listener.onServerStopping(server);
        assertThat(Files.readString(folder.resolve("audit/audit-000000000001.jsonl")))
                .contains("\"type\":\"session_end\"")
                .doesNotContain("\"type\":\"hook_error\"");
        assertThat(console("tickproof status")).endsWith("not running: the server is stopping");
    }

    @Test
    void saysWhyCoreCouldNotStartAndLetsTheServerRun() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            start(taken.getLocalPort());
            server.tick();
            assertThat(log.toString()).contains("ERROR", "COULD NOT START", "" + taken.getLocalPort());
            assertThat(console("tickproof status"))
                    .contains("failure: Tickproof is not running", "" + taken.getLocalPort());
        }
    }

    private void start(int port) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("tickproof")).resolve("config.json"),
                "{\"version\": 1, \"port\": " + port + "}");
        ServerLifecycleEvents.SERVER_STARTED.listener.onServerStarted(server);
    }

    private String console(String command) {
        server.getCommands().performPrefixedCommand(server.createCommandSourceStack(), command);
        return server.console.getLast();
    }

    private void connect() throws IOException, InterruptedException {
        JsonElement port = json(Files.readString(folder.resolve("tickproof/endpoint.json")))
                .get("port");
        String token =
                Files.readString(folder.resolve("tickproof/evaluator.token")).strip();
        client = new WebSocketClient(URI.create("ws://127.0.0.1:" + port), Map.of("Authorization", "Bearer " + token)) {
            @Override
            public void onMessage(String message) {
                replies.add(message);
            }

            @Override
            public void onError(Exception error) {
                replies.add(error.toString());
            }

            @Override
            public void onOpen(ServerHandshake handshake) {}

            @Override
            public void onClose(int code, String reason, boolean remote) {}
        };
        assertThat(client.connectBlocking(30, TimeUnit.SECONDS)).isTrue();
    }

    /** Turns the server's loop until the reply is there. */
    private JsonObject call(String method, String params) throws InterruptedException {
        client.send(json("{jsonrpc: '2.0', id: '%s-%d', method: '%1$s', params: %s}".formatted(method, ++calls, params))
                .toString());
        Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
        String reply;
        while ((reply = replies.poll(5, TimeUnit.MILLISECONDS)) == null) {
            assertThat(Instant.now()).as("a reply to " + method).isBefore(deadline);
            server.runTasks();
            server.tick();
        }
        assertThat(json(reply).keySet()).as(reply).contains("result");
        return json(reply).getAsJsonObject("result").getAsJsonObject("value");
    }

    private static JsonObject json(String lenient) {
        return JsonParser.parseString(lenient).getAsJsonObject();
    }
}
