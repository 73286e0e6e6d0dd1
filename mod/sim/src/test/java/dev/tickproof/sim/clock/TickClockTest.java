package dev.tickproof.sim.clock;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickClockTest {
    private final TickClock clock = new TickClock();

    private int runHurriedTicks() {
        int ran = 0;
        while (clock.isDueAtOnce()) {
            ran += clock.beginTick() ? 1 : 0;
            clock.endTick(0);
        }
        return ran;
    }

    @Test
    void aStepNeedsAFrozenWorldAndRunsExactlyItsTicks() {
        assertThat(clock.step(3)).isFalse();
        clock.setFrozen(true);
        assertThat(clock.step(3)).isTrue();

        assertThat(runHurriedTicks()).isEqualTo(3);
        assertThat(clock.beginTick()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"true, 6", "false, 5"})
    void aSprintFromFrozenRunsOneTickMoreAndEitherEndsAsItBegan(boolean frozen, int expected) {
        clock.setFrozen(frozen);
        clock.sprint(5);
        assertThat(clock.isFrozen()).isFalse();

        assertThat(runHurriedTicks()).isEqualTo(expected);
        assertThat(clock.isFrozen()).isEqualTo(frozen);
    }

    @Test
    void aSecondSprintStillEndsFrozen() {
        clock.setFrozen(true);
        clock.sprint(5);
        clock.sprint(1);

        assertThat(runHurriedTicks()).isEqualTo(2);
        assertThat(clock.isFrozen()).isTrue();
    }

    @Test
    void freezingDuringTheLastTickOfASprintHolds() {
        clock.sprint(1);
        clock.beginTick();
        clock.setFrozen(true);
        clock.endTick(0);

        assertThat(clock.isFrozen()).isTrue();
    }
}
