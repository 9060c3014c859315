package dev.hitbox.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the fuzzer's seeds and findings. A file's folder names its reader, and "bad-" marks one to be refused. */
class CorpusTest {
    static List<Path> corpus() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("corpus")
    void isReadOrRefusedAsItsNameSays(Path file) throws IOException {
        assertThat(Readers.accepts(file.getParent().getFileName().toString(), Files.readAllBytes(file)))
                .isEqualTo(!file.getFileName().toString().startsWith("bad-"));
    }
}
