package dev.hitbox.web.admission;

import io.micrometer.common.KeyValues;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationFilter;
import org.springframework.http.server.observation.ServerRequestObservationContext;
import org.springframework.stereotype.Component;

/**
 * Counts a displaced upload as the 503 that its client gets. Tomcat marks a body that is cut short as a 400, and the
 * status is put right only after the request has been measured.
 */
@Component
final class DisplacedUploadMetrics implements ObservationFilter {
    @Override
    public Observation.Context map(Observation.Context context) {
        if (context instanceof ServerRequestObservationContext http
                && http.getCarrier() != null
                && AdmittedRequest.wasUploadDisplaced(http.getCarrier())) {
            context.addLowCardinalityKeyValues(KeyValues.of("status", "503", "outcome", "SERVER_ERROR"));
        }
        return context;
    }
}
