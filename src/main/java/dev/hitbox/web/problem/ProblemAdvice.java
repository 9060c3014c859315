package dev.hitbox.web.problem;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers every failure with a {@link Problem}, whatever the caller accepts. */
@ControllerAdvice
public final class ProblemAdvice {
    private static final String ABANDONED = ProblemAdvice.class.getName();

    /** Whether an answer failed on its way. Its connection must be broken, so that a part cannot pass for the whole. */
    public static boolean hasAbandoned(HttpServletRequest request) {
        return request.getAttribute(ABANDONED) != null;
    }

    @ExceptionHandler(Exception.class)
    void answer(Exception failure, HttpServletRequest request, HttpServletResponse response) throws IOException {
        Problem problem = Problem.of(failure, request);
        if (response.isCommitted()) {
            request.setAttribute(ABANDONED, true);
            return;
        }
        if (failure instanceof ErrorResponse refusal) {
            refusal.getHeaders().forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        }
        problem.send(response);
    }
}
