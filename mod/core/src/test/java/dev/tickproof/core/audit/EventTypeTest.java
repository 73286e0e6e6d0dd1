package dev.tickproof.core.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class EventTypeTest {
    @Test
    void everyTypeHasItsLineInTheTable() throws IOException {
        try (Reader table = new InputStreamReader(
                EventType.class.getResourceAsStream("/dev/tickproof/core/events.json"), StandardCharsets.UTF_8)) {
            assertThat(Arrays.stream(EventType.values()).map(EventType::wireName))
                    .containsExactlyInAnyOrderElementsOf(
                            JsonParser.parseReader(table).getAsJsonObject().keySet());
        }
    }
}
