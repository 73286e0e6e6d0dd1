package dev.tickproof.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.support.EmptyGame;
import dev.tickproof.core.support.Logs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TickproofTest {
    @TempDir
    Path serverDir;

    @Test
    void aHookThatThrowsIsAnEventAndLeavesTheScopesBalanced() throws IOException {
        Tickproof tickproof = start(0);
        Hooks hooks = tickproof.hooks();
        hooks.enterCommand(CommandOrigin.CONSOLE, "Server", "tickproof mark after");
        hooks.enterBlockUse(null, null, new BlockPos(0, 0, 0));
        hooks.leave();
        tickproof.console("mark after");
        hooks.leave();
        tickproof.close();

        List<JsonObject> events = Logs.events(serverDir.resolve("audit"));
        assertThat(events)
                .extracting(event -> event.get("type").getAsString())
                .containsExactly("session_start", "command", "hook_error", "mark", "session_end");
        assertThat(events.get(3).get("cause")).isEqualTo(events.get(1).get("seq"));
    }

    @Test
    void aTokenInACommandIsNotLogged() throws IOException {
        Tickproof tickproof = start(0);
        String token =
                Files.readString(serverDir.resolve("tickproof/evaluator.token")).strip();
        tickproof.hooks().enterCommand(CommandOrigin.RCON, "Rcon", "execute run tickproof get " + token + " a 0");
        tickproof.hooks().leave();
        tickproof.close();

        assertThat(Logs.lines(serverDir.resolve("audit")).get(1)).contains("tickproof get [token] a 0");
    }

    @Test
    void aPortInUseIsNamedBeforeAnythingIsLogged() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start(taken.getLocalPort()))
                    .isInstanceOf(IOException.class)
                    .hasMessageContainingAll("127.0.0.1:" + taken.getLocalPort(), "config.json");
        }
        assertThat(serverDir.resolve("audit")).doesNotExist();
    }

    private Tickproof start(int port) throws IOException {
        Path folder = Files.createDirectories(serverDir.resolve("tickproof"));
        Files.writeString(folder.resolve("config.json"), "{\"version\": 1, \"port\": " + port + "}");
        return Tickproof.start(new EmptyGame(), serverDir);
    }
}
