package dev.tickproof.core.ops;

import dev.tickproof.core.game.BlockPos;
import dev.tickproof.core.game.Box;
import dev.tickproof.core.schema.Args;
import dev.tickproof.core.schema.Refusal;
import dev.tickproof.core.state.Grant;
import dev.tickproof.core.state.Plot;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps a token that has a plot inside it. Any other token passes every check here. */
final class PlotLimits {
    private static final String POS = "(-?\\d{1,8}) (-?\\d{1,8}) (-?\\d{1,8}) ";
    /** The commands whose reach can be read from their text. With no backslash, no escape can hide a name. */
    private static final Pattern COMMAND =
            Pattern.compile("/?(?:(?:setblock|item replace block) |fill " + POS + ")" + POS + "[^\\\\]*");

    private PlotLimits() {}

    static Optional<Box> boxOf(Grant grant) {
        return Optional.ofNullable(grant.plot()).map(Plot::box);
    }

    static void requireOverworld(Grant grant, Args args) {
        if (grant.plot() != null && args.has("dimension") && !Places.OVERWORLD.equals(args.id("dimension"))) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "The plot is in the overworld.", "Leave dimension out.");
        }
    }

    static void requireInside(Grant grant, BlockPos pos) {
        boxOf(grant).filter(box -> !box.contains(pos)).ifPresent(box -> {
            throw new Refusal(
                    Refusal.Code.FORBIDDEN,
                    pos + " is outside the plot.",
                    "Keep between " + box.min() + " and " + box.max() + ".");
        });
    }

    static void requireInside(Grant grant, String command) {
        if (grant.plot() == null) {
            return;
        }
        Matcher found = COMMAND.matcher(command);
        if (!found.matches()) {
            throw new Refusal(
                    Refusal.Code.FORBIDDEN,
                    "In a plot, the only commands are setblock, fill and `item replace block`.",
                    "Use one of those, with whole numbers for positions and no backslash.");
        }
        if (found.group(1) != null) {
            requireInside(grant, posAt(found, 1));
        }
        requireInside(grant, posAt(found, 4));
    }

    private static BlockPos posAt(Matcher found, int group) {
        return new BlockPos(
                Integer.parseInt(found.group(group)),
                Integer.parseInt(found.group(group + 1)),
                Integer.parseInt(found.group(group + 2)));
    }
}
