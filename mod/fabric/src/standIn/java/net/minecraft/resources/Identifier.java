package net.minecraft.resources;

public record Identifier(String text) {
    @Override
    public String toString() {
        return text;
    }
}
