package dev.tickproof.core.player;

import com.google.gson.JsonObject;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Face;
import dev.tickproof.core.game.Game;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Hit;
import dev.tickproof.core.game.Vec3;
import dev.tickproof.core.game.World;
import dev.tickproof.core.json.Json;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.view.Views;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Everyone who can click: core's operators and the game's own players. */
public final class Players {
    /** How far a view ray goes unless asked: a creative player's reach. */
    public static final double VIEW_RANGE = 5;

    private final Game game;
    private final Map<String, Operator> operators = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Players(Game game) {
        this.game = game;
    }

    public List<Operator> operators() {
        return List.copyOf(operators.values());
    }

    public void put(Operator operator) {
        operators.put(operator.name(), operator);
    }

    public void remove(Operator operator) {
        operators.remove(operator.name());
    }

    /** Returns the named operator or, if no name is given, the only one. Refuses if there is no single match. */
    public Operator operator(Optional<String> name) {
        String known = String.join(", ", operators.keySet());
        if (name.isEmpty() && operators.size() > 1) {
            throw Refusal.badArgument("There are several operators.", "Pass operator, as one of " + known + ".");
        }
        return name.map(operators::get)
                .or(() -> name.isEmpty() ? operators.values().stream().findFirst() : Optional.empty())
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "There is no operator" + name.map(" named "::concat).orElse("") + ".",
                        operators.isEmpty() ? "Make one with operator.spawn." : "Name one of " + known + "."));
    }

    public List<Actor> all() {
        return Stream.concat(operators.values().stream().map(Operator::actor), game.players().stream())
                .toList();
    }

    /** Finds a player or operator by UUID or, failing that, by name. */
    public Optional<Actor> find(String who) {
        List<Actor> all = all();
        return Stream.concat(
                        all.stream().filter(actor -> actor.uuid().toString().equalsIgnoreCase(who)),
                        all.stream().filter(actor -> actor.name().equalsIgnoreCase(who)))
                .findFirst();
    }

    public List<JsonObject> describeOperators() {
        return operators.values().stream()
                .map(operator -> describe(operator.actor()))
                .toList();
    }

    public JsonObject describe(Actor actor) {
        Operator operator = operators.get(actor.name());
        boolean isOperator = operator != null && operator.uuid().equals(actor.uuid());
        JsonObject view = Json.extend(
                Views.actor(actor),
                "kind",
                isOperator ? "operator" : "player",
                "dimension",
                actor.dimension(),
                "pos",
                actor.position(),
                "eye",
                actor.eye(),
                "yaw",
                actor.yaw(),
                "pitch",
                actor.pitch());
        return isOperator ? Json.extend(view, "reach", operator.reach()) : view;
    }

    /** Describes an actor together with the block or entity that it is looking at. */
    public JsonObject context(Actor actor, double range) {
        JsonObject view = game.world(actor.dimension())
                .flatMap(world -> world.look(actor, range).map(hit -> describe(world, actor, hit)))
                .orElseGet(() -> Json.object("hit", "miss"));
        return Json.extend(describe(actor), "found", true, "view", view);
    }

    private static JsonObject describe(World world, Actor actor, Hit hit) {
        JsonObject target = switch (hit) {
            case Hit.OnBlock(Vec3 _, BlockPos pos, Face face) ->
                Json.object("hit", "block", "pos", pos, "face", face, "block", world.blockState(pos));
            case Hit.OnEntity(Vec3 _, GameEntity entity) ->
                Json.object("hit", "entity", "uuid", entity.uuid(), "type", entity.type());
        };
        return Json.extend(
                target,
                "point",
                hit.point(),
                "distance",
                hit.point().subtract(actor.eye()).length());
    }
}
