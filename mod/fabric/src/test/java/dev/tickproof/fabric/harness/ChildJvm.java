package dev.tickproof.fabric.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A finished Java process that a test started, with its output and errors joined. */
public record ChildJvm(int exitCode, String output) {
    /** Runs it under the same agents as the tests: JaCoCo's, and Mixin's unless that is left out. */
    public static ChildJvm run(boolean withMixins, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-javaagent") && (withMixins || option.contains("jacocoagent")))
                .forEach(command::add);
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile("child-jvm", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the process ended")
                    .isTrue();
            return new ChildJvm(process.exitValue(), Files.readString(log, StandardCharsets.ISO_8859_1));
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(log);
        }
    }
}
