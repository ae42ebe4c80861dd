package dev.silt.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.silt.Disk;
import dev.silt.LogTools;
import dev.silt.TypedStream;
import dev.silt.stream.Versioned;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SnapshotTest extends StoreFixture {
    record Text(String text) {}

    private TypedStream<Text> snapshots() {
        return log.stream("snapshots", Text.class);
    }

    private void append(String letters) {
        letters.chars().forEach(letter -> stream.key("k").append(new byte[] {(byte) letter}));
    }

    /** Upper case shows which letters came from the snapshot. */
    private void save(String letters) {
        stream.key("k").saveSnapshot(snapshots(), new Versioned<>(new Text(letters), letters.length()));
    }

    private String fold() {
        return stream.key("k")
                .fold(snapshots(), new Text(""), (state, letter) -> new Text(state.text() + new String(letter, UTF_8)))
                .state()
                .text();
    }

    @Test
    void foldGoesOnFromTheSnapshotAlsoWhenItsEntriesAreTrimmed() {
        append("ab");
        assertThat(fold()).isEqualTo("ab");
        save("AB");
        trimEmpty();
        append("c");

        restoreFromBackup();

        assertThat(fold()).isEqualTo("ABc");
    }

    @Test
    void trimmedSnapshotOnlyMeansALongerFold() {
        append("abc");
        save("AB");
        snapshots().raw().roll();
        snapshots().raw().trim(1);

        assertThat(fold()).isEqualTo("abc");
    }

    @Test
    void snapshotOfADeletedStreamIsIgnored() {
        append("ab");
        save("AB");
        log.deleteStream("s");
        restart();
        append("xyz");

        assertThat(fold()).isEqualTo("xyz");
    }

    @Test
    void snapshotOfAVersionThatTheKeyLacksIsRefused() {
        append("a");

        assertThatIllegalArgumentException().isThrownBy(() -> save(""));
        assertThatIllegalArgumentException().isThrownBy(() -> save("AB"));
    }

    @Test
    void snapshotIntoTheKeysOwnStreamIsRefused() {
        var key = snapshots().key("k");
        key.append(new Text("a"));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> key.saveSnapshot(snapshots(), new Versioned<>(new Text("A"), 1)));
        assertThat(key.version()).isEqualTo(1);
    }

    @Test
    void snapshotOfEntriesThatARestoreTookBackIsIgnored() throws IOException {
        append("a");
        LogTools.backup(directory, root.resolve("b"));
        append("b");
        save("AB");
        log.close();
        Disk.copy(directory.resolve("snapshots"), root.resolve("b/snapshots"));
        open(root.resolve("b"));

        assertThat(fold()).isEqualTo("a");
        append("x");
        assertThat(fold()).isEqualTo("ax");
    }
}
