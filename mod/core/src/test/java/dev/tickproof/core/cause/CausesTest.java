package dev.tickproof.core.cause;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tickproof.core.audit.AuditLog;
import dev.tickproof.core.audit.EventType;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.support.Logs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CausesTest {
    private static final BlockPos POS = new BlockPos(1, 2, 3);

    @TempDir
    Path folder;

    private AuditLog log;
    private Causes causes;
    private Link root;
    private long time;

    @BeforeEach
    void open() throws IOException {
        log = Logs.open(folder);
        causes = new Causes(log, () -> time);
        root = causes.logged(EventType.COMMAND, null, new JsonObject());
    }

    @AfterEach
    void close() {
        log.close(new JsonObject());
    }

    @Test
    void anUnwatchedLinkIsLoggedOnceAndOnlyWhenNeeded() throws IOException {
        Link last = unwatchedChain(2);
        assertThat(eventsAfterRoot()).isEmpty();

        causes.note(EventType.BLOCK_CHANGE, last, new JsonObject());
        causes.note(EventType.BLOCK_CHANGE, last, new JsonObject());

        List<JsonObject> events = eventsAfterRoot();
        assertThat(events).extracting(event -> event.get("cause").getAsLong()).containsExactly(2L, 3L, 4L, 4L);
        assertThat(events.get(1).get("data")).isEqualTo(Json.object("at", 2));
    }

    @Test
    void anEndlessUnwatchedChainIsCutAndStillReachesItsRoot() throws IOException {
        causes.note(EventType.BLOCK_CHANGE, unwatchedChain(2 * Link.MAX_WAITING + 5), new JsonObject());

        List<JsonObject> events = eventsAfterRoot();
        assertThat(events).hasSize(6);
        assertThat(events.getFirst().get("cause").getAsLong()).isEqualTo(root.seq());
        assertThat(events.getFirst().getAsJsonObject("data").get("skipped").getAsInt())
                .isEqualTo(2 * Link.MAX_WAITING);
    }

    @Test
    void aDuplicateBlockEventKeepsTheFirstCauseEvenIfUnknown() {
        ScheduledCauses<Link> scheduled = new ScheduledCauses<>();
        scheduled.queueBlockEvent(POS, 0, 1, () -> null);
        scheduled.queueBlockEvent(POS, 0, 1, () -> root);
        scheduled.queueBlockEvent(POS, 1, 1, () -> root);
        assertThat(scheduled.takeBlockEvent(POS, 0, 1)).isNull();
        assertThat(scheduled.takeBlockEvent(POS, 1, 1)).isSameAs(root);
    }

    @Test
    void aTickBookedForLaterIsNotTheCauseOfOneThatRunsNow() {
        ScheduledCauses<Link> scheduled = new ScheduledCauses<>();
        scheduled.scheduleTick(POS, 12, root);
        assertThat(scheduled.takeTick(POS, 10)).isNull();
        assertThat(scheduled.takeTick(POS, 12)).isSameAs(root);
        assertThat(scheduled.takeTick(POS, 14)).isNull();
    }

    private Link unwatchedChain(int length) {
        Link link = root;
        for (time = 1; time <= length; time++) {
            link = causes.link(false, EventType.BLOCK_TICK, link, JsonObject::new);
        }
        return link;
    }

    private List<JsonObject> eventsAfterRoot() throws IOException {
        log.flush();
        return Logs.events(folder).stream().skip(root.seq()).toList();
    }
}
