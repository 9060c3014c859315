package dev.hitbox.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of the docs' console blocks in a shell, and expects the output that is printed below them. */
@DisabledOnOs(OS.WINDOWS)
class RecipesTest {
    /**
     * A command goes on inside single quotes, and while its lines end in a backslash or a pipe. Its output ends at the
     * next prompt or the fence.
     */
    private static final Pattern EXCHANGE =
            Pattern.compile("(?m)^\\$ ((?:'[^']*'|[\\\\|]\\n|.)*+)\\n((?:(?!\\$ |```).*\\n)*)");

    static List<Arguments> exchanges() throws IOException {
        var exchanges = new ArrayList<Arguments>();
        try (var pages = Files.newDirectoryStream(Path.of("docs"), "*.md")) {
            for (Path page : pages) {
                EXCHANGE.matcher(Files.readString(page))
                        .results()
                        .forEach(found -> exchanges.add(Arguments.of(found.group(1), unwrapped(found.group(2)))));
            }
        }
        return exchanges;
    }

    /** A page wraps a long line of output by starting each further line with one space. */
    private static String unwrapped(String output) {
        return output.replace("\n ", "");
    }

    @ParameterizedTest
    @MethodSource("exchanges")
    void printsWhatThePageShows(String command, String output) throws IOException {
        assumeTrue(!shell("command -v curl").isEmpty(), "curl is not installed");
        assertThat(shell(command.replace("localhost:8080", Service.shared().url())))
                .isEqualTo(output);
    }

    private static String shell(String command) throws IOException {
        var shell = new ProcessBuilder("sh", "-c", command).redirectErrorStream(true);
        shell.environment().put("no_proxy", "127.0.0.1");
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }
}
