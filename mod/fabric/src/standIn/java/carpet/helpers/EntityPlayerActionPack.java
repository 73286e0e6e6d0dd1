package carpet.helpers;

import java.util.function.Consumer;
import net.minecraft.server.level.ServerPlayer;

public class EntityPlayerActionPack {
    private final ServerPlayer player;
    private Action queued;

    public enum ActionType {
        USE
    }

    public record Action(Consumer<ServerPlayer> work) {}

    public EntityPlayerActionPack(ServerPlayer player) {
        this.player = player;
    }

    public EntityPlayerActionPack start(ActionType type, Action action) {
        queued = action;
        return this;
    }

    public void onUpdate() {
        queued.work().accept(player);
    }
}
