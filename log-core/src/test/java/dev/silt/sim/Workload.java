package dev.silt.sim;

/** The stories that a seed can tell, each with its share of the crash states in a test run. */
enum Workload {
    LIVES(46),
    SCHEMA_CHANGES(3),
    RECOVERIES(10),
    FAILING_CALLS(20),
    BACKUPS(8),
    REPAIRS(12),
    TABLES(1);

    final int percent;

    Workload(int percent) {
        this.percent = percent;
    }

    void runOn(Machine machine) {
        switch (this) {
            case LIVES -> Lives.run(machine);
            case SCHEMA_CHANGES -> SchemaChanges.run(machine);
            case RECOVERIES -> Recoveries.run(machine);
            case FAILING_CALLS -> FailingCalls.run(machine);
            case BACKUPS -> Backups.run(machine);
            case REPAIRS -> Repairs.run(machine);
            case TABLES -> Tables.run(machine);
        }
    }
}
