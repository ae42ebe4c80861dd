package dev.silt.columns.internal.slop;

import dev.silt.columns.internal.ColumnFile;
import java.util.ArrayList;
import java.util.List;

/**
 * All that decides a column's files.
 *
 * @param storage the last field of the values' file name; for an encoded column, the compression of its blocks
 */
public record ColumnFormat(SlopType type, boolean list, boolean nullable, String storage, boolean encoded) {
    static final String VALUES = "dat";
    static final String GROUPS = "grp-len";
    static final String NULLS = "nul";

    /** Of a dictionary, and of the list of a table's columns. */
    static final ColumnFormat STRINGS =
            new ColumnFormat(SlopType.of(SlopType.Framing.STRING), false, false, ColumnFile.RAW, false);

    /** The values' file first, and then those of the lengths, the groups and the nulls, as far as there are any. */
    List<ColumnFile> files(String stem, int page, String function) {
        ColumnFile values = new ColumnFile(stem, page, function, type.nameInFiles(), storage);
        List<ColumnFile> files = new ArrayList<>(List.of(values));
        if (type.hasLengths()) {
            files.add(values.lengths());
        }
        if (list) {
            files.add(values.counts(GROUPS));
        }
        if (nullable) {
            files.add(values.counts(NULLS));
        }
        return files;
    }

    int groupsFile() {
        return type.hasLengths() ? 2 : 1;
    }

    int nullsFile() {
        return groupsFile() + (list ? 1 : 0);
    }

    int fileCount() {
        return nullsFile() + (nullable ? 1 : 0);
    }

    public boolean hasRange() {
        return type.isNumber() && !list;
    }
}
