package dev.hitbox.web.admission;

import io.micrometer.common.KeyValues;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationFilter;
import org.springframework.http.server.observation.ServerRequestObservationContext;
import org.springframework.stereotype.Component;

/** Gauges of the large requests and their memory, and the status under which a displaced upload is counted. */
@Component
record AdmissionMetrics(AdmissionControl admission) implements MeterBinder, ObservationFilter {
    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("hitbox.large.running", admission.largeRequests()::working)
                .description("Large requests at work")
                .register(registry);
        Gauge.builder("hitbox.large.waiting", admission.largeRequests()::waiting)
                .description("Large requests waiting for their turn")
                .register(registry);
        Gauge.builder("hitbox.memory.claimed", admission.memory()::claimed)
                .description("Heap claimed by requests")
                .baseUnit("bytes")
                .register(registry);
        Gauge.builder("hitbox.memory.limit", admission.memory()::size)
                .description("Heap that requests may claim together")
                .baseUnit("bytes")
                .register(registry);
    }

    /**
     * Counts a displaced upload as the 503 that its client gets. Tomcat marks a body that is cut short as a 400, and the
     * status is put right only after the request has been measured.
     */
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
