package dev.tickproof.fabric.harness;

import java.util.HashMap;
import java.util.Map;
import org.spongepowered.asm.service.IGlobalPropertyService;
import org.spongepowered.asm.service.IPropertyKey;

/** Where Mixin keeps its global state. */
public final class GlobalProperties implements IGlobalPropertyService {
    private final Map<IPropertyKey, Object> values = new HashMap<>();

    private record Key(String name) implements IPropertyKey {}

    @Override
    public IPropertyKey resolveKey(String name) {
        return new Key(name);
    }

    @Override
    public <T> T getProperty(IPropertyKey key) {
        return getProperty(key, null);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> T getProperty(IPropertyKey key, T fallback) {
        return (T) values.getOrDefault(key, fallback);
    }

    @Override
    public String getPropertyString(IPropertyKey key, String fallback) {
        return getProperty(key, fallback);
    }

    @Override
    public void setProperty(IPropertyKey key, Object value) {
        values.put(key, value);
    }
}
