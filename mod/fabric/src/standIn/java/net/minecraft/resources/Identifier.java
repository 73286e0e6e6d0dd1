package net.minecraft.resources;

public record Identifier(String text) {
    public static Identifier parse(String text) {
        return new Identifier(text);
    }

    @Override
    public String toString() {
        return text;
    }
}
