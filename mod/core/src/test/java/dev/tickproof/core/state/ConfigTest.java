package dev.tickproof.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    @TempDir
    Path folder;

    @Test
    void theDefaultsAreLoopbackAndAnInstanceThatLasts() throws IOException {
        Config first = Config.load(folder.resolve("config.json"));
        assertThat(first.host()).isEqualTo("127.0.0.1");
        assertThat(Config.load(folder.resolve("config.json"))).isEqualTo(first);
    }

    @Test
    void aFileFromNotepadReadsTheSame() throws IOException {
        Path file = Files.writeString(folder.resolve("config.json"), "\uFEFF{\r\n\"port\": 7,\r\n\"version\": 1}\r\n");
        assertThat(Config.load(file).port()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"version\": 1, \"prot\": 1}      | \"prot\" is no setting",
                "{\"version\": 1, \"port\": 70000}  | \"port\" must be a whole number",
                "{\"version\": 1, \"audit\": \"no\"} | \"audit\" must be true or false",
                "{\"version\": 2}                   | upgrade",
                "{\"version\": 1,                   | is not JSON"
            })
    void aBadFileIsNamedAndLeftAlone(String text, String complaint) throws IOException {
        Path file = Files.writeString(folder.resolve("config.json"), text);
        assertThatThrownBy(() -> Config.load(file)).hasMessageContainingAll("config.json", complaint);
        assertThat(file).hasContent(text);
    }
}
