package hpcplay.template.builtin;

import hpcplay.template.ip.IpFilters;
import hpcplay.template.ip.IpTests;
import hpcplay.template.runtime.Interval;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Moment;
import hpcplay.value.Value;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Every filter, test, method and global function. */
public final class Builtins {
    public static final Library FILTERS = library(
            "filter",
            List.of(
                    GeneralFilters::addTo,
                    TextFilters::addTo,
                    LayoutFilters::addTo,
                    RegexFilters::addTo,
                    NumberFilters::addTo,
                    SizeFilters::addTo,
                    ListFilters::addTo,
                    OrderFilters::addTo,
                    SelectionFilters::addTo,
                    SetFilters::addTo,
                    CombinationFilters::addTo,
                    DictFilters::addTo,
                    EncodingFilters::addTo,
                    DataFilters::addTo,
                    PathFilters::addTo,
                    UrlFilters::addTo,
                    MarkupFilters::addTo,
                    IpFilters::addTo));
    public static final Library TESTS = library("test", List.of(Tests::addTo, Versions::addTo, IpTests::addTo));
    public static final Library GLOBALS = library("function", List.of(Globals::addTo));

    private static final Library TEXT_METHODS = library("str method", List.of(TextMethods::addTo));
    private static final Library LIST_METHODS = library("list method", List.of(ContainerMethods::addListMethods));
    private static final Library DICT_METHODS = library("dict method", List.of(ContainerMethods::addDictMethods));
    private static final Library TIME_METHODS = library("date method", List.of(TimeMethods::addTo));
    private static final Set<String> CHANGING_METHODS =
            Set.of("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse", "update", "setdefault");

    private Builtins() {}

    /** Empty for a value whose methods, if it has any, are its attributes. */
    public static Optional<Library> methodsOf(Value value) {
        if (value instanceof Secret secret) return methodsOf(secret.revealed());
        if (value instanceof Text) return Optional.of(TEXT_METHODS);
        if (value instanceof Seq) return Optional.of(LIST_METHODS);
        if (value instanceof Dict) return Optional.of(DICT_METHODS);
        return value instanceof Moment || value instanceof Interval ? Optional.of(TIME_METHODS) : Optional.empty();
    }

    public static boolean changesItsSubject(String method) {
        return CHANGING_METHODS.contains(method);
    }

    private static Library library(String kind, List<Consumer<Library>> parts) {
        Library library = new Library(kind);
        parts.forEach(part -> part.accept(library));
        return library;
    }
}
