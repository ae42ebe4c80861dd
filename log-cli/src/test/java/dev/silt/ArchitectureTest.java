package dev.silt;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses SILT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.silt");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(SILT);
    }

    @Test
    void noPublicSignatureExposesAnInternalType() {
        assertThat(SILT.stream().filter(type -> isVisible(type) && !isInternal(type)))
                .isNotEmpty()
                .allSatisfy(type ->
                        assertThat(typesInSignatures(type)).as(type.getName()).noneMatch(ArchitectureTest::isInternal));
    }

    private static Stream<JavaClass> typesInSignatures(JavaClass type) {
        Stream<JavaType> supertypes = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream());
        return Stream.concat(
                supertypes.flatMap(supertype -> supertype.getAllInvolvedRawTypes().stream()),
                type.getMembers().stream()
                        .filter(ArchitectureTest::isVisible)
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream()));
    }

    private static boolean isVisible(HasModifiers element) {
        return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("dev\\.silt\\b.*\\.internal\\b.*");
    }
}
