package com.mojang.brigadier;

import com.mojang.brigadier.context.CommandContextBuilder;

public record ParseResults<S>(CommandContextBuilder<S> getContext) {}
