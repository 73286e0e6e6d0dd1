package com.mojang.brigadier.context;

import java.util.Map;

public record CommandContext<S>(S getSource, Map<String, String> arguments) {}
