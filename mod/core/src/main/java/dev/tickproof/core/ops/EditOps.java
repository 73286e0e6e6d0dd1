package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.game.ChunkPos;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.Permission;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.Placement;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.view.Views;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** The operations that change the world directly. */
final class EditOps {
    private static final int MAX_CHUNKS = 1024;
    private static final Pattern RUNS_COMMANDS = Pattern.compile("command_block|run_command");
    private static final Duration LOAD_TIMEOUT = Duration.ofSeconds(30);

    private final Session session;

    EditOps(Session session) {
        this.session = session;
    }

    void addTo(Operations operations) {
        operations.add("cmd", this::command);
        operations.add("place", call -> place(call.args(), call.grant()));
        operations.add("spawn", call -> spawn(call.args(), call.grant()));
        operations.add("discard", call -> discard(call.args(), call.grant()));
        operations.addJob("load", call -> load(call.args()));
    }

    private JsonObject command(Call call) {
        String text = call.args().string("command").strip();
        PlotLimits.requireInside(call.grant(), text);
        requireRightToCommands(call.grant(), text, Optional.empty());
        CommandOutcome outcome =
                session.game().runCommand(text, call.grant().isEvaluator() ? Permission.OWNER : Permission.GAMEMASTER);
        return Json.object("messages", outcome.messages(), "success", outcome.success(), "result", outcome.result());
    }

    private JsonObject place(Args args, Grant grant) {
        World world = Places.world(session, args);
        Pieces pieces = new Pieces(world, args, (state, nbt) -> requireRightToCommands(grant, state, nbt));
        List<PlacedBlock> blocks = pieces.blocks();
        List<PendingTick> ticks = pieces.ticks();
        // Air may go anywhere, so that what a piston has pushed out of a plot can be removed.
        blocks.stream()
                .filter(block -> !Views.isAir(block.state()))
                .forEach(block -> PlotLimits.requireInside(grant, block.pos()));
        ticks.forEach(tick -> PlotLimits.requireInside(grant, tick.pos()));
        Optional<List<GameEntity>> entities =
                args.optional("entities", Args::strings).map(sources -> build(world, sources, grant));
        world.place(blocks, args.choice("mode", Placement.class));
        ticks.forEach(world::schedule);
        JsonObject result = entities.map(built -> add(world, built)).orElseGet(JsonObject::new);
        result.addProperty("placed", blocks.size());
        return result;
    }

    private JsonObject spawn(Args args, Grant grant) {
        World world = Places.world(session, args);
        args.optional("first_id", Args::count).ifPresent(session.game()::chooseNextEntityId);
        args.optional("uuid_seed", Args::whole).ifPresent(session.game()::seedUuids);
        return add(world, build(world, args.strings("entities"), grant));
    }

    private static List<GameEntity> build(World world, List<String> sources, Grant grant) {
        List<GameEntity> built = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            requireRightToCommands(grant, "", Optional.of(sources.get(i)));
            built.addAll(world.build(Args.nbt(sources.get(i), "entities[" + i + "]")));
        }
        Set<UUID> seen = new HashSet<>();
        for (GameEntity entity : built) {
            PlotLimits.requireInside(grant, entity.position().cell());
            Places.requireLoaded(world, entity.position().cell().chunk());
            if (!seen.add(entity.uuid()) || world.entity(entity.uuid()).isPresent()) {
                throw Refusal.badArgument(
                        "The UUID " + entity.uuid() + " is in use.",
                        "Discard its entity first, or leave the UUID out.");
            }
        }
        return built;
    }

    private static JsonObject add(World world, List<GameEntity> built) {
        addAllOrNone(world, built);
        return Json.object("uuids", built.stream().map(GameEntity::uuid).toList());
    }

    /** A command block, its cart or a sign's click event would run commands for a token that may not. */
    static void requireRightToCommands(Grant grant, String state, Optional<String> snbt) {
        if (!grant.allows("cmd") || grant.plot() != null) {
            // Printed again, so that no escape can hide a name.
            String data =
                    snbt.map(text -> Args.compound(text, "nbt").toString()).orElse("");
            if (RUNS_COMMANDS.matcher(state + data).find()) {
                Operations.requireAllowed(grant, "cmd");
                throw new Refusal(Refusal.Code.FORBIDDEN, "Nothing in a plot may run commands.", "Leave it out.");
            }
        }
    }

    private static void addAllOrNone(World world, List<GameEntity> built) {
        for (int i = 0; i < built.size(); i++) {
            if (!world.add(built.get(i))) {
                built.subList(0, i).forEach(world::discard);
                throw new Refusal(
                        Refusal.Code.UNSUPPORTED,
                        "The game refused the " + built.get(i).type() + " "
                                + built.get(i).uuid() + ".",
                        "Check its data, and that no unloaded entity has its UUID.");
            }
        }
    }

    private JsonObject discard(Args args, Grant grant) {
        World world = Places.world(session, args);
        List<String> types = args.ids("types");
        Optional<Box> box = args.box().or(() -> PlotLimits.boxOf(grant));
        box.ifPresent(given -> List.of(given.min(), given.max()).forEach(pos -> PlotLimits.requireInside(grant, pos)));
        List<GameEntity> toRemove = world.entities().stream()
                .filter(entity -> types.contains(entity.type()))
                .filter(entity -> box.isEmpty() || box.get().contains(entity.position()))
                .toList();
        toRemove.forEach(world::discard);
        return Json.object("discarded", toRemove.size());
    }

    private Job load(Args args) {
        World world = Places.world(session, args);
        Box box = args.box().orElseThrow();
        if (box.chunkCount() > MAX_CHUNKS) {
            throw Refusal.badArgument(
                    "The box covers " + box.chunkCount() + " chunks; the most is " + MAX_CHUNKS + ".",
                    "Choose a smaller box.");
        }
        List<ChunkPos> chunks = box.chunks();
        chunks.forEach(chunk -> world.setChunkForced(chunk, true));
        long deadline = System.nanoTime() + LOAD_TIMEOUT.toNanos();
        return _ -> {
            if (chunks.stream().allMatch(world::isChunkTicking)) {
                return Optional.of(Json.object("chunks", chunks.size()));
            }
            if (System.nanoTime() - deadline > 0) {
                throw new Refusal(
                        Refusal.Code.TIMEOUT,
                        "The chunks are forced, but not ticking after " + LOAD_TIMEOUT.toSeconds() + " s.",
                        "Unfreeze the world and call load again.");
            }
            return Optional.empty();
        };
    }
}
