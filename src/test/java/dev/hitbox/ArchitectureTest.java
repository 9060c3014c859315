package dev.hitbox;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.bind.annotation.RestController;

class ArchitectureTest {
    private static final List<String> CORE = List.of(
            "error",
            "budget",
            "geometry",
            "value",
            "option",
            "broadphase",
            "narrowphase",
            "scene",
            "query",
            "simulation");
    private static final List<String> LAYERS = Stream.concat(CORE.stream(), Stream.of("io", "service", "ops", "web"))
            .toList();

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.hitbox");

    @Test
    void eachLayerUsesOnlyThoseBeforeIt() {
        classes()
                .that()
                .resideOutsideOfPackage("dev.hitbox")
                .should()
                .resideInAnyPackage(packages(LAYERS))
                .check(SOURCE);
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
                    .check(SOURCE);
        }
    }

    @Test
    void siblingPackagesHaveNoCycles() {
        for (JavaPackage parent : SOURCE.getPackage("dev.hitbox").getSubpackagesInTree()) {
            if (parent.getSubpackages().size() > 1) {
                slices().matching(parent.getName() + ".(*)..")
                        .should()
                        .beFreeOfCycles()
                        .check(SOURCE);
            }
        }
    }

    @Test
    void controllersReachTheCoreOnlyThroughServices() {
        noClasses()
                .that()
                .areAnnotatedWith(RestController.class)
                .should()
                .accessTargetWhere(describe("the core is put to work", ArchitectureTest::putsTheCoreToWork))
                .check(SOURCE);
    }

    /** Reading a request or an answer, which are records, is no work. */
    private static boolean putsTheCoreToWork(JavaAccess<?> access) {
        boolean reads = access instanceof JavaMethodCall call
                && call.getTargetOwner().isRecord()
                && call.getTarget().getParameterTypes().isEmpty();
        return !reads
                && Stream.of(packages(CORE))
                        .anyMatch(core -> resideInAPackage(core).test(access.getTargetOwner()));
    }

    @Test
    void frameworksStayInTheOuterLayers() {
        onlyIn(
                List.of("service", "ops", "web"),
                "org.springframework..",
                "io.micrometer..",
                "jakarta..",
                "org.slf4j..");
    }

    @Test
    void tomcatStaysInItsPackage() {
        onlyIn(List.of("web.tomcat"), "org.apache.catalina..", "org.apache.coyote..", "org.apache.tomcat..");
    }

    /** Collision maths is the project's own. */
    @Test
    void jtsOnlyReadsRepairsAndUnitesShapesAndFindsRegions() {
        onlyIn(List.of("geometry.jts", "geometry.validity", "io"), "org.locationtech..");
    }

    /** Spring Boot picks Jackson's version, so only its public API can be relied on. */
    @Test
    void jacksonIsUsedButNotExtended() {
        noClasses()
                .should()
                .beAssignableTo(resideInAPackage("tools.jackson.."))
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("tools\\.jackson\\.core\\.(base\\..*|sym\\..*|io\\.IOContext|json\\..*Parser.*)")
                .check(SOURCE);
    }

    @Test
    void theBroadPhaseKnowsNoShapes() {
        noClasses()
                .that()
                .resideInAPackage("dev.hitbox.broadphase..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo("dev.hitbox.geometry.shape.Shape")
                .check(SOURCE);
    }

    private static void onlyIn(List<String> users, String... libraries) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(users))
                .and()
                .doNotBelongToAnyOf(HitboxApplication.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(libraries)
                .check(SOURCE);
    }

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "dev.hitbox." + name + "..").toArray(String[]::new);
    }
}
