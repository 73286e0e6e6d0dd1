package dev.tickproof.sim.command;

import dev.tickproof.core.game.CommandOrigin;
import dev.tickproof.core.game.CommandOutcome;
import dev.tickproof.core.game.GameRefusal;
import dev.tickproof.core.game.Permission;
import dev.tickproof.sim.data.Direction;
import dev.tickproof.sim.world.CommandRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The table of commands, with the permission that each needs. */
public final class Commands {
    private static final List<Command> COMMANDS = List.of(
            new Command(
                    "clone", CloneCommands::parse, "<begin> <end> <destination> [strict] [replace|masked|filtered]"),
            new Command("data", DataCommands::parse, "(merge|get|remove|modify)"),
            new Command("execute", null, "(run|if|unless|as|at|store|positioned|rotated|align|in)"),
            new Command("fill", FillCommand::parse, "<from> <to> <block> [outline|hollow|destroy|strict|replace|keep]"),
            new Command("forceload", ForceLoadCommand::parse, "(add|remove|query)"),
            new Command("gamerule", GameRuleCommand::parse, "<rule> [<value>]"),
            new Command("help", null, "[<command>]"),
            new Command("item", ItemCommands::parse, "replace (block|entity)"),
            new Command("kill", KillCommand::parse, "[<targets>]"),
            new Command("list", ServerCommands::list, "[uuids]"),
            new Command("save-all", ServerCommands::saveAll, "[flush]"),
            new Command("say", SayCommand::parse, "<message>"),
            new Command("seed", ServerCommands::seed, ""),
            new Command("setblock", SetBlockCommand::parse, "<pos> <block> [destroy|keep|replace|strict]"),
            new Command("stop", ServerCommands::stop, ""),
            new Command("summon", SummonCommand::parse, "<entity> [<pos>] [<nbt>]"),
            new Command("tag", TagCommand::parse, "<targets> (add|remove|list)"),
            new Command("teleport", TeleportCommand::parse, "(<location>|<destination>|<targets>)"),
            new Command("tick", TickCommand::parse, "(query|rate|step|sprint|unfreeze|freeze)"),
            new Command("tickproof", ServerCommands::tickproof, "(status|phase|mark)"),
            new Command("time", TimeCommand::parse, "(set|add|query)"),
            new Command("tp", TeleportCommand::parse, "-> teleport"));

    private static final Set<String> FOR_OWNERS = Set.of("save-all", "stop", "tick", "tickproof");

    private static final Set<String> UNMODELLED_FOR_GAMEMASTERS = words("""
        advancement attribute bossbar clear damage datapack defaultgamemode dialog difficulty effect enchant
        experience fetchprofile fillbiome function gamemode give locate loot me msg particle
        place playsound random recipe reload return ride rotate schedule scoreboard setworldspawn spawnpoint
        spectate spreadplayers stopsound stopwatch swing team teammsg tell tellraw test title tm trigger version
        w waypoint weather worldborder xp\
        """);

    private static final Set<String> UNMODELLED_FOR_OWNERS = words("""
        ban ban-ip banlist debug deop jfr kick op pardon pardon-ip perf save-off save-on setidletimeout transfer
        whitelist\
        """);

    /** {@code execute} and {@code help} have no parser here, since theirs need the sender's permission. */
    private record Command(String name, Function<CommandReader, Action> parser, String usage) {}

    private Commands() {}

    /** Runs a command line, given without its slash, on the server thread. Failures are part of the outcome. */
    public static CommandOutcome run(CommandHost host, String sender, Permission permission, String line) {
        List<String> messages = new ArrayList<>();
        try {
            int result = run(CommandSourceStack.of(host, sender, messages::add), permission, line);
            return new CommandOutcome(List.copyOf(messages), true, result);
        } catch (CommandException e) {
            messages.addAll(e.messages());
        } catch (GameRefusal e) {
            messages.add(e.getMessage());
        }
        return new CommandOutcome(List.copyOf(messages), false, 0);
    }

    /** As in the game, a command block has the permission of a game master, whoever placed or powered it. */
    public static CommandRunner forCommandBlocks(CommandHost host) {
        return (name, pos, facing, text) -> {
            String line = text.startsWith("/") ? text.substring(1) : text;
            int[] successes = {0};
            CommandSourceStack source = CommandSourceStack.of(host, name, _ -> {})
                    .positioned(pos.centre())
                    .rotated(yawOf(facing), 0)
                    .reportingTo(result -> successes[0] += result.isPresent() ? 1 : 0);
            host.level().hooks().enterCommand(CommandOrigin.OTHER, name, line);
            try {
                run(source, Permission.GAMEMASTER, line);
            } catch (CommandException _) {
                // A command that fails only leaves the count at 0.
            } catch (GameRefusal e) {
                host.level().notModelled(pos, "a command block would run '" + line.split(" ")[0] + "'");
            } finally {
                host.level().hooks().leave();
            }
            return successes[0];
        };
    }

    private static int run(CommandSourceStack source, Permission permission, String line) {
        CommandReader reader = new CommandReader(line);
        Action action = parse(reader, permission);
        reader.end();
        return action instanceof ExecuteCommand ? action.run(source) : source.perform(action);
    }

    private static float yawOf(Direction facing) {
        return switch (facing) {
            case SOUTH -> 0;
            case WEST -> 90;
            case NORTH -> 180;
            case EAST, UP, DOWN -> 270;
        };
    }

    private static Stream<Command> allowed(Permission permission) {
        return COMMANDS.stream()
                .filter(command -> permission == Permission.OWNER || !FOR_OWNERS.contains(command.name));
    }

    private static Action help(CommandReader reader, Permission permission) {
        Optional<String> topic = reader.optional(CommandReader::rest).map(text -> text.split(" ")[0]);
        List<Command> listed = allowed(permission)
                .filter(command -> topic.orElse(command.name).equals(command.name))
                .toList();
        return source -> {
            if (listed.isEmpty()) {
                throw new CommandException("Unknown command or insufficient permissions");
            }
            listed.forEach(command -> source.tell("%s", ("/" + command.name + " " + command.usage).strip()));
            return listed.size();
        };
    }

    /** As in the game, a command that the sender may not use looks like one that does not exist. */
    private static Action parse(CommandReader reader, Permission permission) {
        int start = reader.cursor();
        String name = reader.word();
        boolean owner = permission == Permission.OWNER;
        if (name.equals("execute")) {
            return ExecuteCommand.parse(reader, inner -> parse(inner, permission));
        }
        if (name.equals("help")) {
            return help(reader, permission);
        }
        Optional<Command> known =
                allowed(permission).filter(command -> command.name.equals(name)).findFirst();
        if (known.isPresent()) {
            return known.get().parser.apply(reader);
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
