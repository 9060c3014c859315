package dev.hitbox.web.tomcat;

import dev.hitbox.web.admission.AdmittedRequest;
import dev.hitbox.web.problem.Problem;
import dev.hitbox.web.problem.ProblemAdvice;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.ActionCode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Reports the errors that Spring cannot: those that Tomcat finds, and those in the middle of an answer. */
final class ProblemValve extends ErrorReportValve {
    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        super.invoke(request, response);
        if (response.isCommitted() && ProblemAdvice.hasAbandoned(request)) {
            response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, null);
        }
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || !response.setErrorReported()) {
            return;
        }
        try {
            response.resetBuffer(true);
            (AdmittedRequest.wasUploadDisplaced(request) ? Problem.DISPLACED : Problem.of(status)).send(response);
        } catch (IOException callerLeft) {
            response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, null);
        }
    }
}
