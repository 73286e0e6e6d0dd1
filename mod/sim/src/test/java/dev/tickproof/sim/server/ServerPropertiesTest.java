package dev.tickproof.sim.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerPropertiesTest {
    @TempDir
    Path dir;

    private ServerProperties read(String text) throws IOException {
        Files.writeString(dir.resolve("server.properties"), text);
        return ServerProperties.read(dir);
    }

    @Test
    void readsTheFileAsTheGameWritesIt() throws IOException {
        ServerProperties properties = read("""
            #Minecraft server properties\r
            enable-rcon=true\r
            level-name=World 1\r
            level-seed=-8218594173530129580\r
            max-players=8\r
            rcon.password=a\\:b\\=c\r
            rcon.port=4000\r
            server-ip=\r
            """);

        assertThat(properties)
                .isEqualTo(new ServerProperties(
                        dir.resolve("World 1"),
                        -8218594173530129580L,
                        8,
                        true,
                        new InetSocketAddress("127.0.0.1", 4000),
                        "a:b=c"));
    }

    @Test
    void withoutAFileRconIsOff() throws IOException {
        assertThat(ServerProperties.read(dir).rconEnabled()).isFalse();
    }

    @Test
    void aSeedThatIsNoNumberIsHashed() throws IOException {
        assertThat(read("level-seed=glacier").seed()).isEqualTo(108181935);
    }

    @ParameterizedTest
    @CsvSource({"rcon.port=70000, rcon.port", "max-players=many, max-players", "level-name=C:\\users, backslash"})
    void aBadSettingIsNamed(String line, String named) {
        assertThatThrownBy(() -> read(line)).isInstanceOf(IOException.class).hasMessageContaining(named);
    }
}
