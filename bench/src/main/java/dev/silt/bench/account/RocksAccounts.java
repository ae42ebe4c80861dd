package dev.silt.bench.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.silt.bench.account.GroupCommit.Append;
import dev.silt.stream.Versioned;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.EnvOptions;
import org.rocksdb.IngestExternalFileOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.SstFileWriter;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** RocksDB with two records for each event: the event under its key and version, and those under its offset. */
final class RocksAccounts implements AccountStore {
    private static final byte EVENTS = 'e';
    private static final byte ORDER = 'o';

    static {
        RocksDB.loadLibrary();
    }

    private final Options options = options();
    private final WriteOptions durably = new WriteOptions().setSync(true);
    private final RocksDB db;
    private final GroupCommit commits;
    private long nextOffset;

    RocksAccounts(Path directory) throws RocksDBException {
        db = RocksDB.open(options, directory.toString());
        nextOffset = endOffset();
        commits = new GroupCommit(this::commit);
    }

    /** The filter answers the version check, which nearly always finds nothing. */
    private static Options options() {
        return new Options()
                .setCreateIfMissing(true)
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setAllowMmapReads(true)
                .setTableFormatConfig(
                        new BlockBasedTableConfig().setNoBlockCache(true).setFilterPolicy(new BloomFilter(10)));
    }

    /** One sorted table is what a full compaction would leave, and is far quicker to make. */
    static void build(Path directory, History history) throws RocksDBException {
        String table = directory.resolve("history.bulk").toString();
        try (Options options = options();
                EnvOptions environment = new EnvOptions();
                SstFileWriter writer = new SstFileWriter(environment, options);
                IngestExternalFileOptions moving = new IngestExternalFileOptions().setMoveFiles(true);
                RocksDB db = RocksDB.open(options, directory.toString())) {
            writer.open(table);
            for (int account = 0; account < history.accounts(); account++) {
                for (int version = 1; version <= history.rounds(); version++) {
                    writer.put(
                            eventKey(History.key(account), version),
                            EventBytes.encode(AccountEvent.of(account, version)));
                }
            }
            history.forEach((offset, account, version) ->
                    writer.put(orderKey(offset), eventKey(History.key(account), version)));
            writer.finish();
            db.ingestExternalFile(List.of(table), moving);
        }
    }

    private static byte[] eventKey(String key, long version) {
        byte[] name = key.getBytes(UTF_8);
        return ByteBuffer.allocate(1 + name.length + Long.BYTES)
                .put(EVENTS)
                .put(name)
                .putLong(version)
                .array();
    }

    private static byte[] orderKey(long offset) {
        return ByteBuffer.allocate(1 + Long.BYTES).put(ORDER).putLong(offset).array();
    }

    @Override
    public Versioned<Long> load(String key) throws RocksDBException {
        long balance = 0;
        long version = 0;
        try (Slice end = new Slice(eventKey(key, Long.MAX_VALUE));
                ReadOptions bounded = new ReadOptions().setIterateUpperBound(end);
                RocksIterator events = db.newIterator(bounded)) {
            for (events.seek(eventKey(key, 1)); events.isValid(); events.next(), version++) {
                balance = EventBytes.decode(events.value()).applyTo(balance);
            }
            events.status();
        }
        return new Versioned<>(balance, version);
    }

    @Override
    public boolean append(String key, long loadedVersion, AccountEvent event) {
        return commits.append(key, loadedVersion, event);
    }

    private boolean[] commit(List<Append> group) throws RocksDBException {
        boolean[] stored = new boolean[group.size()];
        Set<String> keysInBatch = new HashSet<>();
        try (WriteBatch batch = new WriteBatch()) {
            for (int i = 0; i < stored.length; i++) {
                Append append = group.get(i);
                byte[] eventKey = eventKey(append.key(), append.version());
                stored[i] = !db.keyExists(eventKey) && keysInBatch.add(append.key());
                if (stored[i]) {
                    batch.put(eventKey, EventBytes.encode(append.event()));
                    batch.put(orderKey(nextOffset++), eventKey);
                }
            }
            db.write(durably, batch);
        }
        return stored;
    }

    @Override
    public long endOffset() {
        try (RocksIterator records = db.newIterator()) {
            records.seekToLast();
            return ByteBuffer.wrap(records.key()).getLong(1) + 1;
        }
    }

    @Override
    public void close() {
        commits.close();
        db.close();
        durably.close();
        options.close();
    }
}
