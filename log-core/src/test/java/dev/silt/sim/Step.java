package dev.silt.sim;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a {@link Writer} can do: how often, whether a full disk may stop it, and how. */
enum Step {
    OPEN_LOG(0, Room.NOT_NEEDED, Writer::openLog),
    CREATE_LOG(0, Room.NEEDED, Writer::openLog),
    CLOSE_LOG(0, Room.NEEDED_EARLIER, Writer::closeLog),
    CREATE_STREAM(1, Room.NEEDED, Writer::createStream),
    CREATE_TYPED_STREAM(0, Room.NEEDED, writer -> writer.createStream(StreamKind.TYPED)),
    DELETE_STREAM(1, Room.NOT_NEEDED, Writer::deleteStream),
    APPEND(5, Room.NEEDED, onAnyStream(stream -> stream.append(StreamKind::single))),
    APPEND_BATCH(6, Room.NEEDED, onAnyStream(stream -> stream.append(StreamKind::batch))),
    APPEND_LARGE(1, Room.NEEDED, onAnyStream(stream -> stream.append(StreamKind::largerThanSegment))),
    RETRY(3, Room.NEEDED, onAnyStream(CheckedStream::retryDropped)),
    ROLL(1, Room.NEEDED, onAnyStream(CheckedStream::roll)),
    SEAL(2, Room.NEEDED, onAnyStream(CheckedStream::seal)),
    SYNC(2, Room.NEEDED_EARLIER, onAnyStream(CheckedStream::sync)),
    TRIM(2, Room.NOT_NEEDED, onAnyStream(CheckedStream::trim)),
    SET_RETENTION(1, Room.NEEDED, onAnyStream(CheckedStream::setRetention)),
    CHANGE_SCHEMA(2, Room.NEEDED, onAnyStream(CheckedStream::changeSchema)),
    KEEP_SCHEMA(0, Room.NEEDED, onAnyStream(CheckedStream::keepSchema)),
    READ(1, Room.NOT_NEEDED, onAnyStream(CheckedStream::read)),
    READ_ALL(0, Room.NOT_NEEDED, Writer::readAll),
    REPEAT(0, Room.NEEDED, onAnyStream(CheckedStream::repeat)),
    CONFLICT(0, Room.NEEDED, onAnyStream(CheckedStream::conflict)),
    CONSUME(0, Room.NEEDED, onAnyStream(stream -> stream.anyConsumer().consume())),
    RESET_CONSUMER(0, Room.NEEDED, onAnyStream(stream -> stream.anyConsumer().reset())),
    DELETE_CONSUMER(
            0, Room.NOT_NEEDED, onAnyStream(stream -> stream.anyConsumer().delete())),
    BACKGROUND_TASK(6, Room.NOT_NEEDED, Writer::runBackgroundTask),
    MAKE_ROOM(1, Room.NOT_NEEDED, Writer::makeRoom);

    enum Room {
        NOT_NEEDED,
        NEEDED,
        /** It reports a failure of earlier work, even if there is room by now. */
        NEEDED_EARLIER
    }

    private static final List<Step> BY_WEIGHT = Arrays.stream(values())
            .flatMap(step -> Collections.nCopies(step.weight, step).stream())
            .toList();

    /** The steps of an event store come on top of the others, with more of what fills and trims an index. */
    private static final List<Step> WITH_STORE = Stream.of(
                    BY_WEIGHT,
                    Collections.nCopies(6, APPEND_BATCH),
                    Collections.nCopies(6, TRIM),
                    Collections.nCopies(5, CONSUME),
                    Collections.nCopies(3, DELETE_CONSUMER),
                    List.of(REPEAT, REPEAT, CONFLICT, RESET_CONSUMER))
            .flatMap(List::stream)
            .toList();

    final Room room;
    private final int weight;

    @SuppressWarnings("ImmutableEnumChecker") // The actions hold no state.
    private final Consumer<Writer> action;

    Step(int weight, Room room, Consumer<Writer> action) {
        this.weight = weight;
        this.room = room;
        this.action = action;
    }

    static List<Step> someLife(Machine machine) {
        return life(random(machine).limit(machine.random().nextInt(1, 16)), machine.oneIn(3));
    }

    static List<Step> eachOnce(Machine machine) {
        return life(
                random(machine).distinct().limit(Set.copyOf(choices(machine)).size()), true);
    }

    /** Deletes no stream. */
    static List<Step> growingALog(Machine machine, boolean closes) {
        return life(random(machine).filter(step -> step != DELETE_STREAM).limit(16), closes);
    }

    private static Stream<Step> random(Machine machine) {
        return Stream.generate(() -> machine.any(choices(machine)));
    }

    private static List<Step> choices(Machine machine) {
        return machine.run().usesStore() ? WITH_STORE : BY_WEIGHT;
    }

    private static List<Step> life(Stream<Step> steps, boolean closes) {
        return (closes ? Stream.concat(steps, Stream.of(CLOSE_LOG)) : steps).toList();
    }

    void takeOn(Writer writer) {
        action.accept(writer);
    }

    private static Consumer<Writer> onAnyStream(Consumer<CheckedStream> action) {
        return writer -> writer.anyStream().ifPresent(action);
    }
}
