package hpcplay.history;

import hpcplay.source.InputException;
import hpcplay.source.Json;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Writes Java records as JSON and reads them back; a data-binding library would add to the start of every run. What is
 * empty, false or zero is left out, and read as such, so a field can be added without a new format.
 */
final class RecordJson {
    private static final List<Object> BLANKS = List.of(false, 0, 0L, "");

    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            RecordComponent[] components = type.getRecordComponents();
            for (RecordComponent component : components) component.getAccessor().setAccessible(true);
            return components;
        }
    };

    private RecordJson() {}

    static Value write(Object data) {
        if (data instanceof Value value) return value;
        if (data instanceof String text) return Value.of(text);
        if (data instanceof Optional<?> optional)
            return optional.map(RecordJson::write).orElse(Value.NONE);
        if (data instanceof Enum<?> constant) return Value.of(constant.name().toLowerCase(Locale.ROOT));
        if (data instanceof List<?> list)
            return new Value.Seq(list.stream().map(RecordJson::write).toList());
        Map<String, Value> fields = new LinkedHashMap<>();
        if (data instanceof Map<?, ?> map) {
            map.forEach((key, value) -> fields.put(key.toString(), write(value)));
            return Value.Dict.of(fields);
        }
        if (!(data instanceof Record)) return Values.from(data);
        for (RecordComponent component : COMPONENTS.get(data.getClass())) {
            Object field = get(component, data);
            if (!isBlank(field)) fields.put(component.getName(), write(field));
        }
        return Value.Dict.of(fields);
    }

    private static boolean isBlank(Object field) {
        if (field instanceof Optional<?> optional) return optional.isEmpty();
        if (field instanceof Map<?, ?> map) return map.isEmpty();
        if (field instanceof List<?> list) return list.isEmpty();
        return BLANKS.contains(field);
    }

    /** Throws {@link IllegalArgumentException} if the text is not JSON of this shape. */
    static <T> T read(String json, Class<T> type) {
        try {
            return read(Json.parse(json), type);
        } catch (InputException e) {
            throw new IllegalArgumentException("not JSON", e);
        }
    }

    static <T> T read(Value json, Class<T> type) {
        try {
            return type.cast(read(json, (Type) type));
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IllegalArgumentException("not a " + type.getSimpleName(), e);
        }
    }

    private static Object read(Value value, Type type) throws ReflectiveOperationException {
        boolean absent = value instanceof Value.None;
        if (type instanceof ParameterizedType generic) return readContainer(value, generic);
        if (type == Value.class) return value;
        if (type == String.class) return absent ? "" : ((Value.Text) value).value();
        if (type == boolean.class) return !absent && ((Value.Bool) value).value();
        if (type == long.class) return absent ? 0L : ((Value.Int) value).value().longValueExact();
        if (type == int.class || type == Integer.class)
            return absent ? 0 : ((Value.Int) value).value().intValueExact();
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum())
            return plain.getField(((Value.Text) value).value().toUpperCase(Locale.ROOT))
                    .get(null);
        RecordComponent[] components = COMPONENTS.get(plain);
        Object[] fields = new Object[components.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = read(
                    ((Value.Dict) value).get(components[i].getName()).orElse(Value.NONE),
                    components[i].getGenericType());
        }
        return plain.getDeclaredConstructor(
                        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(fields);
    }

    private static Object readContainer(Value value, ParameterizedType type) throws ReflectiveOperationException {
        boolean absent = value instanceof Value.None;
        Type element = type.getActualTypeArguments()[type.getActualTypeArguments().length - 1];
        if (type.getRawType() == Optional.class) return absent ? Optional.empty() : Optional.of(read(value, element));
        if (type.getRawType() == List.class) {
            List<Object> list = new ArrayList<>();
            for (Value item : (absent ? Value.Seq.EMPTY : (Value.Seq) value).items()) list.add(read(item, element));
            return list;
        }
        Map<String, Object> map = new LinkedHashMap<>();
        for (Map.Entry<String, Value> entry :
                (absent ? Value.Dict.EMPTY : (Value.Dict) value).fields().entrySet()) {
            map.put(entry.getKey(), read(entry.getValue(), element));
        }
        return map;
    }

    private static Object get(RecordComponent component, Object data) {
        try {
            return component.getAccessor().invoke(data);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
