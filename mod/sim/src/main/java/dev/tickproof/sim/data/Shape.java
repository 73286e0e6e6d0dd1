package dev.tickproof.sim.data;

import dev.tickproof.core.game.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The game's {@code VoxelShape}: boxes in a block's own coordinates, where the cell spans 0 to 1. */
public final class Shape {
    public static final Shape EMPTY = new Shape(List.of());
    public static final Shape CUBE = new Shape(List.of(Aabb.UNIT));

    private static final double EPSILON = 1e-7;

    private final List<Aabb> boxes;
    // A bit for each side and kind of support.
    private int sturdy;
    private int sturdinessKnown;

    private Shape(List<Aabb> boxes) {
        this.boxes = boxes;
    }

    static Shape parse(String text) {
        if (text.isEmpty()) {
            return EMPTY;
        }
        double[] n = Stream.of(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
        List<Aabb> boxes = new ArrayList<>();
        for (int i = 0; i < n.length; i += 6) {
            boxes.add(new Aabb(n[i], n[i + 1], n[i + 2], n[i + 3], n[i + 4], n[i + 5]));
        }
        return boxes.equals(CUBE.boxes) ? CUBE : new Shape(List.copyOf(boxes));
    }

    public List<Aabb> boxes() {
        return boxes;
    }

    public boolean isEmpty() {
        return boxes.isEmpty();
    }

    public boolean isCube() {
        return this == CUBE;
    }

    /** The smallest box around a shape that is not empty. */
    public Aabb bounds() {
        return boxes.stream().reduce(Aabb::union).orElseThrow();
    }

    /** This shape together with another that is shifted. */
    public Shape plus(Shape other, Vec3 shift) {
        List<Aabb> all = new ArrayList<>(boxes);
        other.boxes.forEach(box -> all.add(box.move(shift)));
        return new Shape(all);
    }

    /** Whether one face of the cell is covered well enough to hold something. */
    public boolean isSturdy(Direction side, SupportType support) {
        int bit = 1 << side.ordinal() * 3 + support.ordinal();
        if ((sturdinessKnown & bit) == 0) {
            sturdy |= covers(side, support) ? bit : 0;
            sturdinessKnown |= bit;
        }
        return (sturdy & bit) != 0;
    }

    /** Whether this shape and its neighbour on one side together close the face between them. */
    public boolean closesFaceWith(Shape neighbour, Direction side) {
        for (int u = 0; u < 16; u++) {
            for (int v = 0; v < 16; v++) {
                if (!covers(side, u, v) && !neighbour.covers(side.opposite(), u, v)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether the shape covers one sixteenth-by-sixteenth square of a face. */
    public boolean covers(Direction side, int u, int v) {
        for (Aabb box : boxes) {
            if (covers(box, side, u, v)) {
                return true;
            }
        }
        return false;
    }

    private boolean covers(Direction side, SupportType support) {
        // A moving block's shape cannot be cached, so first try whether one box covers the whole face.
        for (Aabb box : boxes) {
            if (covers(box, side, 0, 0) && covers(box, side, 15, 15)) {
                return true;
            }
        }
        for (int u = 0; u < 16; u++) {
            for (int v = 0; v < 16; v++) {
                if (support.needs(u, v) && !covers(side, u, v)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean covers(Aabb box, Direction side, int u, int v) {
        Axis axis = side.axis();
        return spans(box, axis, side.sign() > 0 ? 1 - EPSILON : EPSILON)
                && spans(box, axis.next(), (u + 0.5) / 16)
                && spans(box, axis.next().next(), (v + 0.5) / 16);
    }

    private static boolean spans(Aabb box, Axis axis, double value) {
        return box.min(axis) <= value && value < box.max(axis);
    }
}
