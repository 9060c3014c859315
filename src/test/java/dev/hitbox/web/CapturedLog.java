package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** What is logged at the service's default level, until this is closed. */
final class CapturedLog implements AutoCloseable {
    private final LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
    private final PrintStream console = System.out;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    CapturedLog() {
        logging.setLogLevel(null, LogLevel.INFO);
        System.setOut(new PrintStream(bytes, true, UTF_8));
    }

    String text() {
        return bytes.toString(UTF_8);
    }

    @Override
    public void close() {
        System.setOut(console);
        logging.setLogLevel(null, LogLevel.WARN);
    }
}
