package dev.silt.bench.query;

import java.util.List;

/** What an analyst might ask of {@link RealTables}. Each order is total, so that answers can be compared. */
final class RealMix {
    record Question(String name, String sql) {}

    static final List<Question> QUESTIONS = List.of(
            new Question("fare-by-party", """
                    SELECT passenger_count, count(*), avg(total_amount) FROM trips
                    GROUP BY passenger_count ORDER BY passenger_count"""),
            new Question("monthly-revenue", """
                    SELECT date_trunc('month', pickup_datetime) AS period, count(*), sum(total_amount) FROM trips
                    GROUP BY period ORDER BY period"""),
            new Question("tips-by-hour", """
                    SELECT extract(hour FROM pickup_datetime) AS h, avg(tip_amount / fare_amount) FROM trips
                    WHERE payment_type = 1 AND fare_amount > 0 GROUP BY h ORDER BY h"""),
            new Question("busiest-zones", """
                    SELECT pickup_location_id, dropoff_location_id, count(*) AS n FROM trips
                    GROUP BY pickup_location_id, dropoff_location_id
                    ORDER BY n DESC, pickup_location_id, dropoff_location_id LIMIT 10"""),
            new Question("airport-trips", """
                    SELECT count(*), avg(trip_distance), sum(tolls_amount), max(total_amount) FROM trips
                    WHERE pickup_location_id IN (1, 132, 138) AND trip_distance BETWEEN 5 AND 30"""),
            new Question("dearest-trips", """
                    SELECT pickup_datetime, trip_distance, total_amount FROM trips WHERE store_and_fwd_flag = 'N'
                    ORDER BY total_amount DESC, pickup_datetime, trip_distance LIMIT 20"""),
            new Question("carrier-delays", """
                    SELECT UniqueCarrier, count(*), avg(ArrDelay), max(DepDelay) FROM flights
                    GROUP BY UniqueCarrier ORDER BY UniqueCarrier"""),
            new Question("late-share", """
                    SELECT DayOfWeek, avg(CASE WHEN ArrDelay > 15 THEN 1 ELSE 0 END) FROM flights
                    WHERE Cancelled = 0 GROUP BY DayOfWeek ORDER BY DayOfWeek"""),
            new Question("slow-routes", """
                    SELECT Origin, Dest, count(*), avg(ArrDelay) AS delay FROM flights GROUP BY Origin, Dest
                    HAVING count(*) > 1000 ORDER BY delay DESC, Origin, Dest LIMIT 10"""),
            new Question("fleet-sizes", """
                    SELECT UniqueCarrier, count(DISTINCT TailNum) FROM flights
                    GROUP BY UniqueCarrier ORDER BY UniqueCarrier"""),
            new Question("cancellations", """
                    SELECT Dest, count(*) AS n FROM flights WHERE CancellationCode IN ('A', 'B')
                    GROUP BY Dest ORDER BY n DESC, Dest LIMIT 10"""),
            new Question("plane-miles", """
                    SELECT TailNum, sum(Distance) AS miles, avg(TaxiIn + TaxiOut) FROM flights WHERE AirTime IS NOT NULL
                    GROUP BY TailNum ORDER BY miles DESC, TailNum LIMIT 10"""));

    private RealMix() {}
}
