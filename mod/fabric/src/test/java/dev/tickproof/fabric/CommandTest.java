package dev.tickproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mojang.brigadier.exceptions.CommandSyntaxException;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.Permission;
import java.util.List;
import net.minecraft.commands.CommandSource;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.network.chat.Component;
import net.minecraft.resources.Identifier;
import net.minecraft.server.ServerFunctionManager;
import net.minecraft.server.rcon.RconConsoleSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommandTest extends AdapterFixture {
    @BeforeEach
    void registerSeed() {
        register("seed", context -> {
            context.getSource().sendSuccess(() -> Component.literal("Seed: 42"), true);
            return 42;
        });
    }

    @Test
    void capturesWhatACommandSaysAndReturns() {
        assertThat(game.runCommand("seed", Permission.OWNER))
                .isEqualTo(new CommandOutcome(List.of("Seed: 42"), true, 42));
        assertThat(game.runCommand("sede", Permission.OWNER))
                .isEqualTo(new CommandOutcome(List.of("failure: Unknown command"), false, 0));
        assertThat(server.console).isEmpty();
    }

    @Test
    void aForkSucceedsIfAnyBranchDoesAndAddsUpTheResults() {
        register("fork", context -> {
            context.getSource().callback().onResult(true, 2);
            context.getSource().callback().onResult(true, 3);
            context.getSource().callback().onResult(false, 0);
            throw new CommandSyntaxException("last branch");
        });
        assertThat(game.runCommand("fork", Permission.OWNER))
                .extracting(CommandOutcome::success, CommandOutcome::result)
                .containsExactly(true, 5);
    }

    @Test
    void aGameMasterCannotUseTheModsCommand() {
        TickproofCommand.register(
                server.getCommands().dispatcher, text -> new CommandOutcome(List.of("<" + text + ">"), true, 1));
        assertThat(game.runCommand("tickproof mark a b", Permission.OWNER).messages())
                .containsExactly("<mark a b>");
        assertThat(game.runCommand("tickproof", Permission.OWNER).messages()).containsExactly("<>");
        assertThat(game.runCommand("tickproof status", Permission.GAMEMASTER).success())
                .isFalse();
        assertThat(game.runCommand("seed", Permission.GAMEMASTER).success()).isTrue();
    }

    @Test
    void aCommandRunInsideAnotherFinishesAtOnceAndLeavesTheOuterQueueAlone() {
        register("outer", context -> {
            int inner = game.runCommand("seed", Permission.OWNER).result();
            server.getCommands().performPrefixedCommand(context.getSource(), "seed");
            context.getSource().sendSuccess(() -> Component.literal("inner gave " + inner), false);
            return 0;
        });
        assertThat(game.runCommand("outer", Permission.OWNER).messages()).containsExactly("inner gave 42", "Seed: 42");
    }

    @Test
    void theOriginComesFromTheSenderAndNotFromItsName() {
        CommandSource other = _ -> {};
        assertThat(during(() -> game.runCommand("seed", Permission.OWNER)))
                .containsExactly("enterCommand(CALL, Server, seed)", "leave()");
        assertThat(sentBy(server.createCommandSourceStack())).isEqualTo("enterCommand(CONSOLE, Server, seed)");
        assertThat(sentBy(new CommandSourceStack(new RconConsoleSource(), "Rcon", null)))
                .isEqualTo("enterCommand(RCON, Rcon, seed)");
        assertThat(sentBy(new CommandSourceStack(other, "Alex", addPlayer())))
                .isEqualTo("enterCommand(PLAYER, Alex, seed)");
        assertThat(sentBy(new CommandSourceStack(other, "Rcon", null))).isEqualTo("enterCommand(OTHER, Rcon, seed)");
    }

    @Test
    void aFunctionThatTheGameRunsByItselfIsACommandOfAnotherOrigin() {
        ServerFunctionManager functions = new ServerFunctionManager();
        functions.lines = () -> level.journal.add("its lines");
        assertThat(during(
                        () -> functions.execute(() -> new Identifier("pack:tick"), server.createCommandSourceStack())))
                .containsExactly("enterCommand(OTHER, Server, function pack:tick)", "its lines", "leave()");
    }

    @Test
    void aCommandThatThrowsStillClosesItsScope() {
        register("crash", _ -> {
            throw new IllegalStateException();
        });
        assertThatThrownBy(() -> game.runCommand("crash", Permission.OWNER)).isInstanceOf(IllegalStateException.class);
        assertThat(level.journal).endsWith("leave()");
    }

    private String sentBy(CommandSourceStack sender) {
        return during(() -> server.getCommands().performPrefixedCommand(sender, "seed"))
                .getFirst();
    }
}
