package dev.tickproof.core.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.json.Sha256;
import dev.tickproof.core.state.Secrets;
import dev.tickproof.core.support.Logs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditLogTest {
    /** The base64 of the 12 bytes that precede a raw Ed25519 key in X.509. */
    private static final String KEY_PREFIX = "MCowBQYDK2VwAyEA";

    @TempDir
    Path folder;

    @Test
    void theChainAndSeqGoOnOverARestart() throws IOException {
        session("first");
        // Enough to fill the writer's buffer many times.
        session(Stream.generate(() -> "x".repeat(500)).limit(3000).toArray(String[]::new));

        String previous = "0".repeat(64);
        long seq = 0;
        for (String line : Logs.lines(folder)) {
            JsonObject event = Json.parse(line).getAsJsonObject();
            assertThat(event.get("prev").getAsString()).isEqualTo(previous);
            assertThat(event.get("seq").getAsLong()).isEqualTo(++seq);
            previous = Sha256.hex(line);
        }
        assertThat(seq).isEqualTo(3005);
    }

    @Test
    void aFullSegmentRollsOverWithTheChainUnbroken() throws IOException {
        AuditLog log = rolledLog();
        log.close(new JsonObject());

        assertThat(segments()).hasSizeGreaterThan(10);
        String previous = "0".repeat(64);
        long seq = 0;
        for (Path segment : segments()) {
            assertThat(segment).hasFileName(String.format(Locale.ROOT, "audit-%012d.jsonl", seq + 1));
            assertThat(Files.size(segment)).isLessThan(3000);
            for (String line : Files.readAllLines(segment)) {
                assertThat(line).contains("\"seq\":" + ++seq + ",\"prev\":\"" + previous);
                previous = Sha256.hex(line);
            }
        }
        assertThat(previous).isEqualTo(log.head());
    }

    @Test
    void theLogIsReadAndContinuedWithoutItsOldSegments() throws IOException {
        AuditLog log = rolledLog();
        for (Path old : segments().subList(0, segments().size() - 1)) {
            Files.delete(old);
        }
        List<Long> found = new ArrayList<>();
        log.read(0, (seq, _) -> found.add(seq));
        log.close(new JsonObject());
        session();

        assertThat(found).hasSizeLessThan(10).endsWith(101L);
        JsonObject start = Logs.events(folder).get(found.size() + 1);
        assertThat(start.get("prev").getAsString()).isEqualTo(log.head());
    }

    @Test
    void keysHaveAFixedOrder() throws IOException {
        session("only");
        assertThat(String.join(" ", Logs.events(folder).getLast().keySet()))
                .isEqualTo("v seq prev wall time engine session phase type during cause data sig");
    }

    @Test
    void aLineIsCompactAsciiWithTheseExactBytes() throws IOException {
        AuditLog log = Logs.open(folder);
        log.swapDuring("c-1");
        log.append(
                EventType.MARK, 1, Json.object("label", "\"\\\n\u007f\u00e9\ud83d\ude00/", "x", List.of(1e-5, -0.0)));
        log.close(new JsonObject());

        List<String> lines = Logs.lines(folder);
        assertThat(lines.get(1).replaceFirst("\"wall\":\\d+", "\"wall\":0"))
                .isEqualTo("{\"v\":2,\"seq\":2,\"prev\":\"" + Sha256.hex(lines.getFirst())
                        + "\",\"wall\":0,\"time\":0,\"engine\":\"empty\",\"session\":\"" + log.session()
                        + "\",\"phase\":\"ready\",\"type\":\"mark\",\"during\":\"c-1\",\"cause\":1,\"data\":"
                        + "{\"label\":\"\\\"\\\\\\n\\u007f\\u00e9\\ud83d\\ude00/\",\"x\":[1e-05,-0.0]}}");
    }

    @Test
    void aSignatureCoversItsWholeLine() throws IOException, GeneralSecurityException {
        session("only");
        String end = Logs.lines(folder).getLast();
        assertThat(isSigned(end)).isTrue();
        assertThat(isSigned(end.replace("\"time\":0", "\"time\":1"))).isFalse();
    }

    @Test
    void aTokenIsBlankedBeforeItsLineIsSigned() throws IOException, GeneralSecurityException {
        String token = Secrets.newToken();
        Logs.open(folder).close(Json.object(token, "\t" + token));

        String end = Logs.lines(folder).getLast();
        assertThat(end).contains("{\"[token]\":\"\\t[token]\"}");
        assertThat(isSigned(end)).isTrue();
    }

    @Test
    void aListenerGetsTheLineThatIsStored() throws IOException {
        AuditLog log = Logs.open(folder);
        List<Event> heard = new ArrayList<>();
        log.addListener(heard::add);
        for (int i = 0; i < 200; i++) {
            log.append(EventType.MARK, AuditLog.NO_SEQ, Json.object("label", i));
        }
        List<String> lines = heard.stream().map(Event::line).toList();
        log.close(new JsonObject());

        assertThat(lines).isEqualTo(Logs.lines(folder).subList(1, 201));
    }

    @Test
    void aTornLineStaysAndTheNextStartSignsIt() throws IOException {
        session("first");
        Path file = folder.resolve("audit-000000000001.jsonl");
        String torn = "{\"v\":1,\"seq\":4,\"pr";
        Files.writeString(file, torn, StandardOpenOption.APPEND);
        session("second");

        JsonObject start = Logs.events(folder).get(3);
        assertThat(start.get("seq").getAsLong()).isEqualTo(4);
        assertThat(start.getAsJsonObject("data").get("torn"))
                .isEqualTo(Json.object("bytes", torn.length(), "sha256", Sha256.hex(torn)));
        assertThat(Files.readString(file)).endsWith(torn);
    }

    @Test
    void aLogOfANewerFormatIsNotContinued() throws IOException {
        Files.writeString(folder.resolve("audit-000000000001.jsonl"), "{\"v\":3,\"seq\":1,\"prev\":\"\"}\n");
        assertThatThrownBy(() -> Logs.open(folder)).hasMessageContaining("format version 3");
    }

    @Test
    void anUnopenedLogWritesNothing() {
        AuditLog log = new AuditLog(new LogFolder(folder), "empty", () -> 0);
        assertThat(log.append(EventType.MARK, AuditLog.NO_SEQ, new JsonObject()))
                .isEqualTo(AuditLog.NO_SEQ);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void everySeqIsFoundAmongLinesOfAnyLength() throws IOException {
        Random random = new Random(7);
        for (int i = 0; i < 2; i++) {
            session(random.ints(100, 0, 18)
                    .mapToObj(bits -> "x".repeat(1 << bits))
                    .toArray(String[]::new));
        }
        long last = 204;
        for (long after = 0; after <= last; after++) {
            List<Long> found = new ArrayList<>();
            new LogFolder(folder).read(after, (seq, _) -> found.add(seq) && found.size() < 2);
            assertThat(found)
                    .isEqualTo(LongStream.rangeClosed(after + 1, Math.min(last, after + 2))
                            .boxed()
                            .toList());
        }
    }

    private AuditLog rolledLog() throws IOException {
        AuditLog log = new AuditLog(new LogFolder(folder, 2000), "empty", () -> 0);
        log.open(new JsonObject());
        for (int i = 0; i < 100; i++) {
            log.append(EventType.MARK, AuditLog.NO_SEQ, Json.object("label", i));
        }
        return log;
    }

    private List<Path> segments() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private void session(String... labels) throws IOException {
        AuditLog log = Logs.open(folder);
        for (String label : labels) {
            log.append(EventType.MARK, AuditLog.NO_SEQ, Json.object("label", label));
        }
        log.close(new JsonObject());
    }

    private static boolean isSigned(String line) throws GeneralSecurityException {
        JsonObject event = Json.parse(line).getAsJsonObject();
        byte[] key = Base64.getDecoder()
                .decode(KEY_PREFIX + event.getAsJsonObject("data").get("key").getAsString());
        Signature signature = Signature.getInstance("Ed25519");
        signature.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(key)));
        signature.update((line.substring(0, line.lastIndexOf(",\"sig\":")) + "}").getBytes(StandardCharsets.US_ASCII));
        return signature.verify(Base64.getDecoder().decode(event.get("sig").getAsString()));
    }
}
