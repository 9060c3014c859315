package dev.hitbox;

import dev.hitbox.budget.MonotonicClock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public final class HitboxApplication {
    private HitboxApplication() {}

    @Bean
    static MonotonicClock clock() {
        return MonotonicClock.SYSTEM;
    }

    public static void main(String[] args) {
        SpringApplication.run(HitboxApplication.class, args);
    }
}
