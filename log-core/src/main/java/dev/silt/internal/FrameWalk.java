package dev.silt.internal;

import dev.silt.reader.internal.Extras;
import dev.silt.reader.internal.ExtrasView;
import dev.silt.reader.internal.Frame;
import java.util.Arrays;

/** Steps through the frames of a batch. */
final class FrameWalk {
    private final Frames frames;
    private final ExtrasView extras = new ExtrasView();
    private int at;
    private int dataAt;
    private int end;

    FrameWalk(Frames frames) {
        this.frames = frames;
    }

    void next() {
        at = end;
        int word = Frame.word(frames.array(), at);
        dataAt = extras.parse(frames.array(), at, word);
        end = at + Frame.length(word);
    }

    /** Adds this entry to other frames, with more than its metadata. */
    void copyTo(Frames target, byte[] key, long version, byte[] id) {
        target.add(
                Frame.timestamp(frames.array(), at),
                Source.ARRAY,
                frames.array(),
                dataAt,
                end - dataAt,
                new Extras(extras.metadata.copy(), key, version, id));
    }

    byte[] data() {
        return Arrays.copyOfRange(frames.array(), dataAt, end);
    }
}
