package dev.tickproof.sim.command;

import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Permission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The table of commands, with the permission that each needs. */
public final class Commands {
    private static final Map<String, Function<CommandReader, Action>> FOR_GAMEMASTERS = Map.ofEntries(
            Map.entry("data", DataCommands::parse),
            Map.entry("fill", FillCommand::parse),
            Map.entry("forceload", ForceLoadCommand::parse),
            Map.entry("kill", KillCommand::parse),
            Map.entry("list", ServerCommands::list),
            Map.entry("say", SayCommand::parse),
            Map.entry("seed", ServerCommands::seed),
            Map.entry("setblock", SetBlockCommand::parse),
            Map.entry("summon", SummonCommand::parse),
            Map.entry("tag", TagCommand::parse),
            Map.entry("teleport", TeleportCommand::parse),
            Map.entry("time", TimeCommand::parse),
            Map.entry("tp", TeleportCommand::parse));

    private static final Map<String, Function<CommandReader, Action>> FOR_OWNERS = Map.of(
            "save-all", ServerCommands::saveAll,
            "stop", ServerCommands::stop,
            "tick", TickCommand::parse,
            "tickproof", ServerCommands::tickproof);

    private static final Set<String> UNMODELLED_FOR_GAMEMASTERS = words("""
        advancement attribute bossbar clear clone damage datapack defaultgamemode dialog difficulty effect enchant
        experience fetchprofile fillbiome function gamemode gamerule give help item locate loot me msg particle
        place playsound random recipe reload return ride rotate schedule scoreboard setworldspawn spawnpoint
        spectate spreadplayers stopsound stopwatch swing team teammsg tell tellraw test title tm trigger version
        w waypoint weather worldborder xp\
        """);

    private static final Set<String> UNMODELLED_FOR_OWNERS = words("""
        ban ban-ip banlist debug deop jfr kick op pardon pardon-ip perf save-off save-on setidletimeout transfer
        whitelist\
        """);

    private Commands() {}

    /** Runs a command line, given without its slash, on the server thread. Failures are part of the outcome. */
    public static CommandOutcome run(CommandHost host, String sender, Permission permission, String line) {
        List<String> messages = new ArrayList<>();
        try {
            CommandReader reader = new CommandReader(line);
            Action action = parse(reader, permission);
            reader.end();
            int result = action.run(CommandSourceStack.of(host, sender, messages::add));
            return new CommandOutcome(List.copyOf(messages), true, result);
        } catch (CommandException e) {
            messages.addAll(e.messages());
        } catch (GameRefusal e) {
            messages.add(e.getMessage());
        }
        return new CommandOutcome(List.copyOf(messages), false, 0);
    }

    /** As in the game, a command that the sender may not use looks like one that does not exist. */
    private static Action parse(CommandReader reader, Permission permission) {
        int start = reader.cursor();
        String name = reader.word();
        boolean owner = permission == Permission.OWNER;
        if (name.equals("execute")) {
            return ExecuteCommand.parse(reader, inner -> parse(inner, permission));
        }
        if (FOR_GAMEMASTERS.containsKey(name)) {
            return FOR_GAMEMASTERS.get(name).apply(reader);
        }
        if (owner && FOR_OWNERS.containsKey(name)) {
            return FOR_OWNERS.get(name).apply(reader);
        }
        if (UNMODELLED_FOR_GAMEMASTERS.contains(name) || owner && UNMODELLED_FOR_OWNERS.contains(name)) {
            throw CommandReader.notModelled("the command '" + name + "'");
        }
        throw start == 0 ? reader.errorAt(0, CommandReader.UNKNOWN_COMMAND) : reader.incorrect(name);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
