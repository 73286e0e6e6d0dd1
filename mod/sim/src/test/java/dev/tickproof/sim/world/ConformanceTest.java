package dev.tickproof.sim.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Replays the traces that the Nucleation project recorded on real 26.2 servers. */
class ConformanceTest {
    @TestFactory
    Stream<DynamicTest> reproducesTheTrace() throws IOException {
        String corpus = System.getenv("TICKPROOF_CORPUS");
        assumeTrue(corpus != null && !corpus.isEmpty(), "TICKPROOF_CORPUS is not set");
        Path folder = Path.of(corpus, "conformance");
        List<JsonObject> cases = new ArrayList<>();
        for (String name : List.of("manifest.json", "fluids.json")) {
            cases.addAll(Rom.objects(
                    JsonParser.parseString(Files.readString(folder.resolve(name)))
                            .getAsJsonObject(),
                    "cases"));
        }
        assertThat(cases).isNotEmpty();
        return cases.stream()
                .map(entry -> DynamicTest.dynamicTest(
                        entry.get("name").getAsString(), new ConformanceCase(folder, entry)::replay));
    }
}
