package dev.tickproof.core.ops;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.PendingTick;
import dev.tickproof.core.game.PlacedBlock;
import dev.tickproof.core.game.World;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.BiConsumer;

/** Reads and checks the blocks and ticks of a {@code place} call. It changes nothing. */
final class Pieces {
    private static final Set<String> FLUIDS =
            Set.of("minecraft:water", "minecraft:flowing_water", "minecraft:lava", "minecraft:flowing_lava");

    private final World world;
    private final Args args;
    private final BiConsumer<String, Optional<String>> vet;
    private final BlockPos origin;
    private final Map<String, String> states = new HashMap<>();

    /** {@code vet} is shown each block's state and data, and throws if the caller may not place it. */
    Pieces(World world, Args args, BiConsumer<String, Optional<String>> vet) {
        this.vet = vet;
        this.world = world;
        this.args = args;
        this.origin = args.pos("origin");
    }

    List<PlacedBlock> blocks() {
        List<PlacedBlock> blocks = new ArrayList<>();
        objects("packed").forEach(group -> unpack(group, blocks));
        int index = 0;
        for (Args block : objects("blocks")) {
            vet.accept(block.string("state"), block.optional("nbt", Args::string));
            String place = "blocks[" + index++ + "].nbt";
            Optional<byte[]> nbt = block.optional("nbt", Args::string).map(snbt -> Args.nbt(snbt, place));
            blocks.add(new PlacedBlock(inWorld(block.pos("pos")), resolve(block.string("state")), nbt));
        }
        return blocks;
    }

    List<PendingTick> ticks() {
        return objects("ticks").stream().map(this::tick).toList();
    }

    private PendingTick tick(Args tick) {
        PendingTick.Kind kind = tick.choice("kind", PendingTick.Kind.class);
        String id = tick.id("id");
        if (kind == PendingTick.Kind.BLOCK) {
            vet.accept(id, Optional.empty());
            id = resolve(id).split("\\[")[0];
        } else if (!FLUIDS.contains(id)) {
            throw Refusal.badArgument("There is no fluid " + id + ".", "Name water or lava, still or flowing.");
        }
        return new PendingTick(kind, inWorld(tick.pos("pos")), id, tick.count("delay"), tick.count("priority"));
    }

    private void unpack(Args group, List<PlacedBlock> blocks) {
        String state = resolve(group.string("state"));
        vet.accept(state, Optional.empty());
        StringTokenizer numbers = new StringTokenizer(group.string("positions"));
        while (numbers.hasMoreTokens()) {
            BlockPos pos = new BlockPos(next(numbers), next(numbers), next(numbers));
            blocks.add(new PlacedBlock(inWorld(pos), state, Optional.empty()));
        }
    }

    private static int next(StringTokenizer numbers) {
        try {
            return Integer.parseInt(numbers.nextToken());
        } catch (NumberFormatException | NoSuchElementException _) {
            throw Refusal.badArgument(
                    "Some packed positions are not whole numbers in threes.", "Write them as in \"0 64 0 1 64 0\".");
        }
    }

    private BlockPos inWorld(BlockPos relative) {
        BlockPos pos = relative.offset(origin.x(), origin.y(), origin.z());
        Places.requireLoaded(world, pos.chunk());
        return pos;
    }

    private String resolve(String state) {
        return states.computeIfAbsent(state, world::resolveBlockState);
    }

    private List<Args> objects(String name) {
        return args.optional(name, Args::objects).orElse(List.of());
    }
}
