package dev.hitbox.web.admission;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** Gauges of the large requests and their memory. */
@Component
record AdmissionMetrics(AdmissionControl admission) implements MeterBinder {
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
}
