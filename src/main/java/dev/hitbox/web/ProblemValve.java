package dev.hitbox.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.apache.coyote.ActionCode;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Deals with the errors that Spring cannot: those that Tomcat finds, and those in the middle of an answer. */
final class ProblemValve extends ErrorReportValve {
    private static final String FAILED = ProblemValve.class.getName();

    /** Has the connection broken if an answer is on its way, so that the caller cannot take a part for the whole. */
    static void abandon(ServletRequest request) {
        request.setAttribute(FAILED, true);
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        super.invoke(request, response);
        if (response.isCommitted() && request.getAttribute(FAILED) != null) {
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
            Call call = Call.of(request);
            (call != null && call.wasDisplaced() ? Problem.DISPLACED : Problem.of(status)).send(response);
        } catch (IOException callerLeft) {
            response.getCoyoteResponse().action(ActionCode.CLOSE_NOW, null);
        }
    }
}
