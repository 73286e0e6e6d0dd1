package dev.tickproof.sim.block;

import dev.tickproof.sim.entity.Entity;
import dev.tickproof.sim.world.TestLevel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TripWireTest {
    private final TestLevel bench = new TestLevel().floor();

    @ParameterizedTest
    @CsvSource({"1, true", "40, true", "41, false", "0, false"})
    void hooksAttachAcrossOneToFortyCellsOfString(int length, boolean attached) {
        line(length).expect(0, 0, 0, "tripwire_hook[attached=" + attached + "]");
    }

    @Test
    void givesPowerUntilTheCheckAfterAnEntityHasLeft() {
        Entity item = line(3).summon("item", 2.5, 0, 0.5, "{Item:{id:stone}}");
        bench.step(1)
                .expect(0, 0, 0, "tripwire_hook[powered=true]")
                .expect(4, 0, 0, "tripwire_hook[powered=true]")
                .expect(-1, 1, 0, "redstone_lamp[lit=true]");
        item.discard();
        bench.step(9)
                .expect(0, 0, 0, "tripwire_hook[powered=true]")
                .step(1)
                .expect(0, 0, 0, "tripwire_hook[powered=false]");
    }

    @Test
    void ignoresWhatIsAboveTheStringAndMarkers() {
        line(3).summon("item", 2.5, 0.5, 0.5, "{Item:{id:stone},NoGravity:1b}");
        bench.summon("armor_stand", 1.5, 0.1, 0.5, "{Marker:1b}");
        bench.step(2).expect(0, 0, 0, "tripwire_hook[powered=false]");
    }

    @Test
    void brokenStringGivesAPulseAndThenDetaches() {
        line(3).set(2, 0, 0, "air").expect(4, 0, 0, "tripwire_hook[attached=true,powered=true]");
        bench.step(10)
                .expect(4, 0, 0, "tripwire_hook[attached=false,powered=false]")
                .expect(1, 0, 0, "tripwire[attached=false]");
    }

    @Test
    void losingAHookDetachesTheOther() {
        line(3).set(-1, 0, 0, "air").expect(0, 0, 0, "air").expect(4, 0, 0, "tripwire_hook[attached=false]");
    }

    private TestLevel line(int length) {
        bench.set(-1, 0, 0, "stone").set(-1, 1, 0, "redstone_lamp").set(0, 0, 0, "tripwire_hook[facing=east]");
        bench.set(length + 2, 0, 0, "stone").set(length + 1, 0, 0, "tripwire_hook[facing=west]");
        IntStream.rangeClosed(1, length).forEach(x -> bench.set(x, 0, 0, "tripwire"));
        return bench.step(10);
    }
}
