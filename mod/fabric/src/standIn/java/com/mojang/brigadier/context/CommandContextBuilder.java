package com.mojang.brigadier.context;

public record CommandContextBuilder<S>(S getSource) {}
