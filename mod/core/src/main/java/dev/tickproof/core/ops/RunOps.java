package dev.tickproof.core.ops;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tickproof.core.audit.Phase;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.watch.Watch;
import java.util.List;

/** The operations that choose the watched regions, open and close a run, and change its phase. */
final class RunOps {
    private final Session session;

    RunOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("watch", call -> watch(call.args()));
        operations.add("run.open", this::open);
        operations.add("phase", this::phase);
        operations.add("run.close", call -> session.runs().close(call.args().json("seal"), call.link()));
    }

    private JsonObject watch(Args args) {
        if (session.log().phase() == Phase.EXPERIMENT) {
            throw new Refusal(
                    Refusal.Code.WRONG_STATE,
                    "What is watched cannot change during an experiment.",
                    "Close the run, or change the phase first.");
        }
        World world = Places.world(session, args);
        List<Watch.Region> regions = args.objects("regions").stream()
                .map(each -> new Watch.Region(each.string("name"), each.box().orElseThrow(), each.flag("blocks")))
                .toList();
        if (regions.stream().map(Watch.Region::name).distinct().count() < regions.size()) {
            throw Refusal.badArgument("Two regions have the same name.", "Give each its own.");
        }
        Watch watch = new Watch(world.dimension(), regions, args.ids("entity_types"));
        Places.requireCells(watch.blockBoxes().stream().mapToDouble(Box::volume).sum());
        watch.blockBoxes().forEach(box -> Places.requireLoaded(world, box));
        session.recorder().watch(world, watch);
        SavedState.update(session);
        return watch.toJson();
    }

    private JsonObject open(Call call) {
        LogOps.requireAudit(session);
        Args args = call.args();
        JsonElement inputs = Json.of(args.json("inputs"));
        long seq = session.runs().open(args.string("run"), args.choice("phase", Phase.class), inputs, call.link());
        return Json.object("run", args.string("run"), "seq", seq);
    }

    private JsonObject phase(Call call) {
        Phase phase = call.args().choice("phase", Phase.class);
        return Json.object("phase", phase, "seq", session.runs().changePhase(phase, call.link()));
    }
}
