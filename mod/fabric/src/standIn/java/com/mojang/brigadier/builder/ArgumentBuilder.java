package com.mojang.brigadier.builder;

import com.mojang.brigadier.Command;
import java.util.function.Predicate;

public abstract class ArgumentBuilder<S, T extends ArgumentBuilder<S, T>> {
    public String name;
    public ArgumentBuilder<S, ?> child;
    public Command<S> command;
    public Predicate<S> requirement = _ -> true;

    public T named(String value) {
        name = value;
        return self();
    }

    public T then(ArgumentBuilder<S, ?> value) {
        child = value;
        return self();
    }

    public T executes(Command<S> value) {
        command = value;
        return self();
    }

    public T requires(Predicate<S> value) {
        requirement = value;
        return self();
    }

    @SuppressWarnings("unchecked")
    private T self() {
        return (T) this;
    }
}
