package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import com.mojang.authlib.GameProfile;
import com.mojang.brigadier.Command;
import dev.tickproof.core.game.Actor;
import dev.tickproof.core.game.Capability;
import dev.tickproof.core.game.GameEntity;
import dev.tickproof.core.game.Holder;
import dev.tickproof.core.game.Hooks;
import dev.tickproof.core.game.World;
import dev.tickproof.fabric.game.FabricGame;
import dev.tickproof.fabric.hook.Reporter;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.core.BlockPos;
import net.minecraft.server.dedicated.DedicatedServer;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.entity.HopperBlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A stand-in server with the adapter attached. Hook calls go into the level's journal, between what the game does. */
abstract class AdapterFixture {
    static final UUID ALEX = new UUID(0, 1);

    final DedicatedServer server = new DedicatedServer();
    final ServerLevel level = server.overworld();
    final FabricGame game = new FabricGame(server, Set.of(Capability.CHAT_HOOK));
    final World world = game.world("minecraft:overworld").orElseThrow();

    /** Runs inside each hook, with its name. */
    Consumer<String> inHook = _ -> {};

    private int openScopes;

    @BeforeEach
    void attach() {
        Reporter.attach(game, (Hooks) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Hooks.class}, (_, hook, arguments) -> {
                    inHook.accept(hook.getName());
                    record(hook.getName(), arguments == null ? new Object[0] : arguments);
                    return null;
                }));
    }

    @AfterEach
    void detach() {
        Reporter.detach();
        assertThat(openScopes).as("scopes left open").isZero();
        assertThat(level.journal).noneMatch(line -> line.startsWith("hookFailed"));
    }

    /** What happens during the action, and only then. */
    List<String> during(Runnable action) {
        int before = level.journal.size();
        action.run();
        List<String> added = level.journal.subList(before, level.journal.size());
        List<String> lines = List.copyOf(added);
        added.clear();
        return lines;
    }

    void register(String name, Command<CommandSourceStack> command) {
        server.getCommands().dispatcher.register(Commands.literal(name).executes(command));
    }

    ServerPlayer addPlayer() {
        ServerPlayer player = add(new ServerPlayer(level, new GameProfile(ALEX, "Alex")));
        server.getPlayerList().getPlayers().add(player);
        return player;
    }

    <T extends Entity> T add(T entity) {
        level.addFreshEntity(entity);
        return entity;
    }

    HopperBlockEntity addChest(BlockPos pos) {
        level.setBlock(pos, BlockState.of("minecraft:chest"), 3);
        return (HopperBlockEntity) level.getBlockEntity(pos);
    }

    private void record(String hook, Object[] arguments) {
        openScopes += hook.startsWith("enter") ? 1 : hook.equals("leave") ? -1 : 0;
        level.journal.add(
                Stream.of(arguments).map(AdapterFixture::describe).collect(Collectors.joining(", ", hook + "(", ")")));
    }

    private static String describe(Object argument) {
        String text = switch (argument) {
            case World world -> world.dimension();
            case GameEntity entity -> entity.type();
            case Actor actor -> actor.name();
            case Holder.Block block -> block.pos().toString();
            case Holder.Entity holder -> holder.entity().type();
            case dev.tickproof.core.game.Vec3 vector -> vector.x() + " " + vector.y() + " " + vector.z();
            case Throwable error -> error.getClass().getSimpleName();
            case null, default -> String.valueOf(argument);
        };
        return text.replace("minecraft:", "");
    }
}
