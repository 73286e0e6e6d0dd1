package dev.tickproof.sim.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickproof.core.state.Secrets;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class ServerLogTest {
    @Test
    void aMessageIsOneLineAndHoldsNoToken() {
        ByteArrayOutputStream output = new ByteArrayOutputStream();

        new ServerLog(output).info("mine is " + Secrets.newToken() + "\nDone (0s)!");

        assertThat(output.toString(UTF_8).lines())
                .singleElement()
                .asString()
                .endsWith("/INFO]: mine is [token]\\nDone (0s)!");
    }
}
