package dev.tickproof.core.ops;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.ItemUse;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.nbt.CompoundTag;
import dev.tickproof.core.nbt.Nbt;
import dev.tickproof.core.player.Chat;
import dev.tickproof.core.player.Operator;
import dev.tickproof.core.player.Players;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.view.Views;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** The operations of operators, players and chat. */
final class PlayerOps {
    private static final Pattern NAME = Pattern.compile("\\w+");
    private static final int MAX_OPERATORS = 64;

    private final Session session;
    private final Players players;

    private record Click(Operator operator, World world, BlockPos pos, Face face, String before) {
        JsonObject how() {
            return Json.object("face", face, "yaw", operator.yaw(), "pitch", operator.pitch());
        }

        JsonObject outcome() {
            return Json.object(
                    "operator", operator.name(), "pos", pos, "before", before, "after", world.blockState(pos));
        }
    }

    PlayerOps(Session session) {
        this.session = session;
        this.players = session.players();
    }

    void addTo(Operations operations) {
        operations.add(
                "players",
                _ -> Json.object(
                        "players", players.all().stream().map(players::describe).toList()));
        operations.add("player", call -> player(call.args()));
        operations.add("chat", call -> session.chat().after(call.args().whole("after")));
        operations.add(
                "chat.context", call -> session.chat().context(call.args().whole("id")));
        operations.add("say", call -> say(call.args()));
        operations.add("use", call -> call.args().has("item") ? useItem(call) : use(clickInReach(call)));
        operations.add("attack", call -> attack(clickInReach(call)));
        operations.add("operator.spawn", call -> spawn(call.args()));
        operations.add("operator.aim", call -> aim(call.args()));
        operations.add("operator.remove", call -> remove(call.args()));
    }

    private JsonObject player(Args args) {
        String who = args.string("who");
        return players.find(who)
                .map(actor -> players.context(actor, args.number("range")))
                .orElseGet(() -> Json.object("found", false, "reason", "No player or operator has that UUID or name."));
    }

    private JsonObject say(Args args) {
        return Json.object("id", session.chat().add(operator(args).actor(), args.string("text"), Chat.Taken.RECEIPT));
    }

    private JsonObject use(Click click) {
        Actor actor = click.operator().actor();
        boolean reacted =
                session.recorder().clicking(click.how(), () -> click.world().use(actor, click.pos(), click.face()));
        return Json.extend(click.outcome(), "reacted", reacted);
    }

    private JsonObject useItem(Call call) {
        // The item comes from nowhere, so a token that may only click must not build with it.
        if (!call.grant().allows("place")) {
            Operations.requireAllowed(call.grant(), "cmd");
        }
        String item = call.args().string("item");
        byte[] stack = item.startsWith("{")
                ? Args.nbt(item, "item")
                : Nbt.write(new CompoundTag().putString("id", call.args().id("item")));
        Click click = clickInReach(call);
        if (call.grant().plot() != null) {
            // The item may be put in front of the clicked face, and its data could run commands.
            PlotLimits.requireInside(call.grant(), click.face().of(click.pos()));
            EditOps.requireRightToCommands(call.grant(), item, Optional.of(item).filter(it -> it.startsWith("{")));
        }
        Actor actor = click.operator().actor();
        ItemUse use = session.recorder()
                .clicking(
                        Json.extend(click.how(), "item", item),
                        () -> click.world().useItem(actor, click.pos(), click.face(), stack));
        return Json.extend(
                click.outcome(),
                "reacted",
                use.reacted(),
                "held",
                use.held()
                        .map(held -> Views.items(new CompoundTag().put("Item", Nbt.read(held)))
                                .get(0))
                        .orElse(null));
    }

    private JsonObject attack(Click click) {
        click.world().attack(click.operator().actor(), click.pos(), click.face());
        return click.outcome();
    }

    private Click clickInReach(Call call) {
        Args args = call.args();
        Operator operator = operator(args);
        BlockPos pos = args.pos("pos");
        PlotLimits.requireInside(call.grant(), pos);
        double distance = operator.distanceTo(pos);
        if (distance > operator.reach()) {
            throw new Refusal(
                    Refusal.Code.OUT_OF_REACH,
                    String.format(
                            Locale.ROOT,
                            "Block %s is %.1f blocks from %s, whose reach is %.1f.",
                            pos,
                            distance,
                            operator.name(),
                            operator.reach()),
                    "Choose a nearer block, or move the operator with operator.spawn.");
        }
        World world = Places.world(session, operator.dimension());
        Places.requireLoaded(world, pos.chunk());
        Face face = args.has("face") ? args.choice("face", Face.class) : operator.nearestFace(pos);
        return new Click(operator, world, pos, face, world.blockState(pos));
    }

    private JsonObject spawn(Args args) {
        String name = args.string("name");
        if (!NAME.matcher(name).matches()) {
            throw Refusal.badArgument("name is no player name.", "Use letters, digits and underscores.");
        }
        // Not the offline UUID of that name, which a real player might hold.
        UUID uuid = args.optional("uuid", Args::uuid)
                .orElseGet(
                        () -> UUID.nameUUIDFromBytes(("TickproofOperator:" + name).getBytes(StandardCharsets.UTF_8)));
        if (players.find(uuid.toString())
                .filter(other -> !other.name().equalsIgnoreCase(name))
                .isPresent()) {
            throw Refusal.badArgument("Someone else has the UUID " + uuid + ".", "Choose another, or pass none.");
        }
        if (players.operators().size() >= MAX_OPERATORS && players.find(name).isEmpty()) {
            throw Refusal.badArgument("There are " + MAX_OPERATORS + " operators already.", "Remove one first.");
        }
        String dimension = Places.world(session, args).dimension();
        return save(turn(new Operator(name, uuid, dimension, args.point("pos"), 0, 0, args.number("reach")), args));
    }

    private JsonObject aim(Args args) {
        if (!args.has("look_at") && !args.has("yaw") && !args.has("pitch")) {
            throw Refusal.badArgument("No direction was given.", "Pass look_at, or yaw and pitch.");
        }
        return save(turn(operator(args), args));
    }

    private JsonObject remove(Args args) {
        Operator operator = operator(args);
        players.remove(operator);
        SavedState.update(session);
        return Json.object("removed", operator.name());
    }

    private JsonObject save(Operator operator) {
        players.put(operator);
        SavedState.update(session);
        return players.context(operator.actor(), operator.reach());
    }

    private Operator operator(Args args) {
        return players.operator(args.optional("operator", Args::string));
    }

    private static Operator turn(Operator operator, Args args) {
        if (!args.has("look_at")) {
            return operator.turned(
                    args.has("yaw") ? args.number("yaw") : operator.yaw(),
                    args.has("pitch") ? args.number("pitch") : operator.pitch());
        }
        if (args.has("yaw") || args.has("pitch")) {
            throw Refusal.badArgument("Both look_at and an angle were given.", "Pass one or the other.");
        }
        return operator.facing(args.point("look_at"));
    }
}
