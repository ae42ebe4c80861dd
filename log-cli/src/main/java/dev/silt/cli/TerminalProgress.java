package dev.silt.cli;

import dev.silt.ops.Progress;
import java.io.PrintStream;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A bar on one line of a terminal, wiped when the work ends. */
final class TerminalProgress implements Progress, AutoCloseable {
    enum Unit {
        BYTES,
        ENTRIES
    }

    private static final int WIDTH = 79;

    private final PrintStream terminal;
    private final ProgressBar bar;

    TerminalProgress(String task, Unit unit, PrintStream terminal) {
        this.terminal = terminal;
        bar = ProgressBar.builder()
                .setTaskName(task)
                .setUnit(unit == Unit.BYTES ? " MiB" : "", unit == Unit.BYTES ? 1 << 20 : 1)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
    }

    @Override
    public void update(long done, long total) {
        bar.maxHint(total).stepTo(done);
    }

    private void draw(String line) {
        terminal.print(line + "\r");
        terminal.flush();
    }

    @Override
    public void close() {
        bar.close();
        draw(" ".repeat(WIDTH));
    }
}
