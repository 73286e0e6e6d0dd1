package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickproof.core.game.Capability;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Permission;
import dev.tickproof.fabric.hook.Reporter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.minecraft.world.entity.vehicle.minecart.AbstractMinecart;
import org.junit.jupiter.api.Test;

class ClockTest extends AdapterFixture {
    @Test
    void describesTheEngine() {
        assertThat(game.engine()).isEqualTo("fabric");
        assertThat(game.minecraftVersion()).isEqualTo("26.2");
        assertThat(game.capabilities()).containsExactly(Capability.CHAT_HOOK);
        assertThat(during(() -> game.seedUuids(7))).isEmpty();
        assertThatThrownBy(() -> game.chooseNextEntityId(7))
                .isInstanceOf(GameRefusal.class)
                .hasMessageContaining("entity ids");
    }

    @Test
    void aTickRanOnlyIfTheWorldAdvanced() {
        assertThat(during(server::tick)).containsExactly("tickEnded(true)");
        server.paused = true;
        assertThat(during(server::tick)).containsExactly("tickEnded(false)");
        server.paused = false;
        game.setFrozen(true);
        assertThat(during(server::tick)).containsExactly("tickEnded(false)");
        server.tickRateManager().steps = 1;
        assertThat(during(server::tick)).containsExactly("tickEnded(true)");
        assertThat(game.gameTime()).isEqualTo(2);
    }

    @Test
    void freezingFromTheLastWantedTickEndsASprintExactly() {
        for (boolean frozenBefore : List.of(true, false)) {
            game.setFrozen(frozenBefore);
            server.tick();
            long end = game.gameTime() + 5;
            inHook = _ -> {
                if (game.gameTime() == end && !game.isFrozen()) {
                    game.setFrozen(true);
                }
            };
            game.sprint(5);
            assertThat(game.gameTime()).isEqualTo(end - 5);
            turn(10);
            assertThat(game.gameTime()).isEqualTo(end);
            assertThat(game.isFrozen()).isTrue();
            inHook = _ -> {};
        }
    }

    @Test
    void aSprintInItsLastTickDoesNotUndoAFreeze() {
        server.tickRateManager().requestGameToSprint(1);
        server.tick();
        game.setFrozen(true);
        turn(3);
        assertThat(game.gameTime()).isEqualTo(1);
    }

    @Test
    void freezingEndsAStep() {
        server.tickRateManager().steps = 5;
        game.setFrozen(true);
        turn(3);
        assertThat(game.gameTime()).isZero();
    }

    @Test
    void theLongestSprintDoesNotOverflow() {
        game.sprint(Integer.MAX_VALUE);
        assertThat(server.tickRateManager().stopSprinting()).isTrue();
    }

    @Test
    void tasksRunInOrderWithoutWaitingForATickAndNeverInline() {
        assertThat(during(() -> {
                    game.execute(note("first"));
                    game.execute(() -> game.execute(note("third")));
                    CompletableFuture.runAsync(() -> game.execute(note("second " + game.onServerThread())))
                            .join();
                }))
                .isEmpty();
        assertThat(during(server::runTasks)).containsExactly("first", "second false", "third");
        assertThat(game.onServerThread()).isTrue();
    }

    @Test
    void aTickThatWaitsRunsNoTask() {
        server.duringTick = () -> {
            game.execute(note("task"));
            server.runTasks();
        };
        assertThat(during(server::tick)).containsExactly("tickEnded(true)", "task");
    }

    @Test
    void aCommandThatWaitsRunsNoTask() {
        register("reload", _ -> {
            game.execute(note("task"));
            server.runTasks();
            return 1;
        });
        assertThat(during(() -> game.runCommand("reload", Permission.OWNER))).doesNotContain("task");
        assertThat(during(server::runTasks)).containsExactly("task");
    }

    @Test
    void aTaskThatThrowsStopsNeitherTheServerNorTheNextTask() {
        game.execute(() -> {
            throw new IllegalStateException("expected by the test");
        });
        game.execute(note("next"));
        assertThat(during(server::tick)).containsExactly("tickEnded(true)", "next");
    }

    @Test
    void nothingRunsOrIsReportedOnceCoreHasStopped() {
        register("seed", _ -> 1);
        game.execute(note("task"));
        Reporter.detach();
        assertThat(during(() -> {
                    turn(1);
                    game.runCommand("seed", Permission.OWNER);
                    new AbstractMinecart(level, "minecart").push(new AbstractMinecart(level, "minecart"));
                }))
                .isEmpty();
    }

    private Runnable note(String text) {
        return () -> level.journal.add(text);
    }

    private void turn(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            server.tick();
            server.runTasks();
        }
    }
}
