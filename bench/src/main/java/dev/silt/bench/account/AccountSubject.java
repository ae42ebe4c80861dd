package dev.silt.bench.account;

import java.nio.file.Path;

/** The stores that are compared on accounts. */
public enum AccountSubject {
    SILT("silt"),
    SQLITE("sqlite"),
    SQLITE_CLUSTERED("clustered"),
    ROCKSDB("rocksdb");

    private final String label;

    AccountSubject(String label) {
        this.label = label;
    }

    /** Stores a history in an empty directory, in the form that reads fastest. */
    public void build(Path directory, History history) throws Exception {
        switch (this) {
            case SILT -> SiltAccounts.build(directory, history);
            case SQLITE -> SqliteAccounts.buildByOffset(directory, history);
            case SQLITE_CLUSTERED -> SqliteAccounts.buildByKey(directory, history);
            case ROCKSDB -> RocksAccounts.build(directory, history);
        }
    }

    public AccountStore open(Path directory) throws Exception {
        return switch (this) {
            case SILT -> new SiltAccounts(directory);
            case SQLITE, SQLITE_CLUSTERED -> new SqliteAccounts(directory);
            case ROCKSDB -> new RocksAccounts(directory);
        };
    }

    public String label() {
        return label;
    }
}
