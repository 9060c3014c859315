package dev.hitbox.web;

import static org.hamcrest.Matchers.containsString;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A beginner's mistakes are answered with what to do. */
class AdviceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            simulation/step | {"bodies":[],"gravty":[0,1]}               | Did you mean 'gravity'?
            simulation/step | {"bodies":[{"vel":[0,1]}]}                 | Did you mean 'velocity'?
            simulation/step | {"bodies":[],"viscosity":1}                | 'viscosity'. Known: bodies
            simulation/step | {"bodies":[],"friction":1}                 | Set solver to rigid
            simulation/step | {"bodies":[{"id":"ball"}]}                 | Move it into shape
            simulation/step | {"bodies":[{"shape":{"type":"circle","x":0,"y":0,"r":1,"velocity":[1,0]}}]} | beside
            pairs           | {"status":400,"title":"Bad Request"}       | a request that failed
            pairs           | boxes.csv                                  | put @ before its name
            """)
    void theRefusalSaysWhatToDo(String route, String body, String advice) {
        Service.shared().post("/v1/" + route, body).then().statusCode(400).body("detail", containsString(advice));
    }
}
