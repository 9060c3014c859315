package dev.hitbox;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public final class HitboxApplication {
    private HitboxApplication() {}

    public static void main(String[] args) {
        SpringApplication.run(HitboxApplication.class, args);
    }
}
