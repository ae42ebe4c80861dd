package dev.silt.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.silt.Disk;
import dev.silt.Durability;
import dev.silt.EventLog;
import dev.silt.LogOptions;
import dev.silt.LogTools;
import dev.silt.TypedStream;
import dev.silt.example.Bank;
import dev.silt.stream.Event;
import dev.silt.stream.StreamOptions;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Kills a bank in which 64 threads move money. Each new life sends all commands again, as unsure clients would. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class BankKillTest {
    private static final int KILLS = Integer.getInteger("silt.bankKills", 3);
    private static final int THREADS = 64;
    private static final List<String> ACCOUNTS = List.of("a", "b", "c", "d");
    private static final long DEPOSIT = 2000L * KILLS;

    @TempDir
    Path root;

    @Test
    void noMoneyIsMadeOrLostAcrossKills() throws IOException, InterruptedException {
        Random random = Seed.random();
        Path directory = root.resolve("log");
        Path receipts = Files.createFile(root.resolve("receipts"));
        try (EventLog log = EventLog.open(directory)) {
            log.stream("accounts", Bank.Change.class, StreamOptions.defaults().withSegmentSize(8 << 10));
            Bank bank = new Bank(log);
            for (String account : ACCOUNTS) {
                bank.open("open " + account, account, "Owner");
                bank.deposit("fill " + account, account, DEPOSIT);
            }
        }
        for (int life = 0; life < KILLS; life++) {
            int wanted = paid(receipts).size() + 30 + random.nextInt(60);
            try (ChildJvm child = new ChildJvm(root, List.of(), Clients.class, directory, receipts)) {
                child.await(() -> {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                    return paid(receipts).size() >= wanted;
                });
                child.kill();
            }
            // A copy, so that the next life has the recovery to do.
            audit(Disk.copy(directory, root.resolve("copy-" + life)), paid(receipts));
        }
    }

    private static Set<Long> paid(Path receipts) {
        try (Stream<String> lines = Files.lines(receipts)) {
            return Set.copyOf(lines.filter(line -> line.endsWith(";"))
                    .map(line -> Long.valueOf(line.replace(";", "")))
                    .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void audit(Path directory, Set<Long> paid) throws InterruptedException {
        try (EventLog log = EventLog.open(directory, LogOptions.defaults().withDurability(Durability.WRITTEN))) {
            Bank bank = new Bank(log);
            bank.updateStatements();
            TypedStream<Bank.Change> accounts = log.stream("accounts", Bank.Change.class);

            assertThat(ACCOUNTS.stream().mapToLong(bank::balance).sum()).isEqualTo(DEPOSIT * ACCOUNTS.size());
            assertThat(accounts.entries()
                            .flatMap(event ->
                                    event.value() instanceof Bank.Sent sent ? Stream.of(sent.cents()) : Stream.empty()))
                    .doesNotHaveDuplicates()
                    .containsAll(paid);
            for (String account : ACCOUNTS) {
                List<Bank.Line> statement = bank.statement(account);
                assertThat(statement).allMatch(line -> line.balance() >= 0);
                assertThat(statement.getLast().balance()).isEqualTo(bank.balance(account));
                assertThat(accounts.entries()
                                .filter(event -> event.key().orElseThrow().equals(account))
                                .map(Event::version))
                        .isEqualTo(LongStream.rangeClosed(1, statement.size())
                                .boxed()
                                .toList());
            }
        }
        assertThat(LogTools.verify(directory).damage()).isEmpty();
    }

    /** No two transfers have the same amount, so an amount names one. */
    public static final class Clients {
        public static void main(String[] arguments) throws IOException, InterruptedException {
            Bank bank = new Bank(EventLog.open(Path.of(arguments[0])));
            OutputStream receipts = new FileOutputStream(arguments[1], true);
            // Ends a line that the last kill tore.
            receipts.write('\n');
            for (int thread = 1; thread <= THREADS; thread++) {
                long first = thread;
                Thread.ofPlatform()
                        .start(() -> LongStream.iterate(first, cents -> cents + THREADS)
                                .forEach(cents -> transfer(bank, cents, receipts)));
            }
            while (true) {
                bank.updateStatements();
            }
        }

        private static void transfer(Bank bank, long cents, OutputStream receipts) {
            List<String> parties = new ArrayList<>(ACCOUNTS);
            Collections.shuffle(parties, new SplittableRandom(cents));
            try {
                bank.transfer("transfer " + cents, parties.get(0), parties.get(1), cents);
                receipts.write((cents + ";\n").getBytes(UTF_8));
            } catch (Bank.Refused e) {
                // A later life may find the money there.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
