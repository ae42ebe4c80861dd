package dev.silt.internal;

import dev.silt.reader.internal.RowCursor;
import dev.silt.reader.internal.RowSegment;
import dev.silt.reader.internal.SegmentCursor;
import dev.silt.typed.internal.Chunk;

/** Reads rows for a seal, and offers to pause a few times in each millisecond of work. */
final class PacedRows {
    private static final int BYTES_PER_PAUSE = 64 << 10;

    private final RowCursor cursor;
    private final Runnable giveWay;
    private int nextPause;

    PacedRows(RowSegment segment, Runnable giveWay) {
        this.cursor = segment.newCursor();
        this.giveWay = giveWay;
    }

    SegmentCursor read(int row) {
        cursor.moveTo(row);
        pause();
        return cursor;
    }

    /** Fills a chunk from a row on, with as many rows as it takes. */
    void fill(Chunk chunk, int fromRow, int toRow) {
        cursor.fill(chunk, fromRow, toRow);
        pause();
    }

    private void pause() {
        if (cursor.frame().position() > nextPause) {
            nextPause = cursor.frame().position() + BYTES_PER_PAUSE;
            giveWay.run();
        }
    }
}
