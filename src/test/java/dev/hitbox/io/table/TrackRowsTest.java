package dev.hitbox.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.hitbox.web.Service;
import io.restassured.response.Response;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class TrackRowsTest {
    /** Two movers that are in one place at one instant. The new year of 2024 is 1,704,067,200 s after 1970. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-01                              | 0
            2024-01-01 00:01                        | 60
            2024-01-01T00:00:01.5Z                  | 1.5
            2024-01-01 00:00:02+00                  | 2
            2024/01/01 00:00:00-01                  | 3600
            2024-01-01T01:00:00.000000+0100         | 0
            2024-01-01 05:30:00+05:30               | 0
            2024-01-01 00:00:03 UTC                 | 3
            2024-01-01T01:00:00+01:00[Europe/Paris] | 0
            """)
    void readsTimesAsDatabasesWriteThem(String time, double seconds) {
        Response answer = post("radius=1", "id,timestamp,x,y¶a,%1$s,0,0¶b,%1$s,1,0".formatted(time));
        assertThat(answer.statusCode()).as(answer.asString()).isEqualTo(200);
        double start = JsonMapper.shared()
                .readTree(answer.asString())
                .at("/conflicts/0/start")
                .doubleValue();
        assertThat(start).isCloseTo(1_704_067_200 + seconds, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            radius=1    | id,time,x,y¶a,2024-02-30,0,0            | is not a time
            radius=1    | id,time,x,y¶a,2024-01-01 00:00 CET,0,0  | is not a time
            radius=1    | id,time,x,y¶a,2024-01-01 00:00 UTC+1,0,0 | is not a time
            radius=1    | id,t,x,y¶a,0,0,0                        | Add columns=time:NAME,
            radius=1    | id,time,geometry¶a,0,POINT (1 2)        | put its x and y in columns
            clearance=0 | id,time,lon,lat¶a,0,8.5,50.1            | has no size;coordinates=lonlat
            clearance=0 | MMSI,time,x,y,Length,Width¶1,0,0,0,20,8 | columns=id:NAME;columns=width:Length,height:Width
            """)
    void oneRefusalNamesAllThatIsLacking(String options, String table, String mentions) {
        Response answer = post(options, table);
        assertThat(answer.statusCode()).as(answer.asString()).isEqualTo(400);
        assertThat(answer.<String>path("detail")).contains(mentions.split(";"));
    }

    private static Response post(String options, String table) {
        return Service.shared().post("/v1/paths?" + options, table.replace('¶', '\n') + "\n");
    }
}
