package hpcplay.manual;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Claims a fenced block of the manual for a test in this package, which gets its text in this parameter. */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(Example.Resolver.class)
@interface Example {
    /** The file's name, without its folder. */
    String page();

    /** A text that no other block of the page contains. */
    String has();

    final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
            return parameter.isAnnotated(Example.class);
        }

        @Override
        public String resolveParameter(ParameterContext parameter, ExtensionContext test) {
            Example claim = parameter.findAnnotation(Example.class).orElseThrow();
            return Page.named(claim.page()).block(claim.has()).text();
        }
    }
}
