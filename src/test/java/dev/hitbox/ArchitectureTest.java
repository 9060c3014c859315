package dev.hitbox;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "error",
            "budget",
            "geometry",
            "broadphase",
            "narrowphase",
            "scene",
            "query",
            "simulation",
            "io",
            "service",
            "ops",
            "web");

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.hitbox");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            String[] later =
                    LAYERS.stream().skip(i + 1).map(ArchitectureTest::packages).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(packages(LAYERS.get(i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .allowEmptyShould(true)
                    .check(SOURCE);
        }
    }

    @Test
    void theCoreUsesNoFramework() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.hitbox", packages("service"), packages("ops"), packages("web"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "io.micrometer..", "jakarta..")
                .check(SOURCE);
    }

    @Test
    void theBroadPhaseKnowsNoShapes() {
        noClasses()
                .that()
                .resideInAPackage(packages("broadphase"))
                .should()
                .dependOnClassesThat()
                .areAssignableTo("dev.hitbox.geometry.shape.Shape")
                .check(SOURCE);
    }

    @Test
    void jtsOnlyValidatesAndUnitesPolygons() {
        noClasses()
                .that()
                .doNotHaveSimpleName("PolygonValidity")
                .and()
                .resideOutsideOfPackage("..io.tiled.merge")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.locationtech..")
                .check(SOURCE);
    }

    private static String packages(String layer) {
        return "dev.hitbox." + layer + "..";
    }
}
