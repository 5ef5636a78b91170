// Calls a method that has no main, for each line of integers, and prints its result on one line:
//   javac -d classes Driver.java Solution.java
//   waterjug check --batch -- java -cp classes Driver Solution minSteps

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collection;
import java.util.Scanner;
import java.util.stream.IntStream;

public class Driver {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        var answers = System.out;
        System.setOut(System.err); // What the method prints is no part of its answer.
        var constructor = Class.forName(arguments[0]).getDeclaredConstructor();
        constructor.setAccessible(true);
        for (var input = new Scanner(System.in); input.hasNextLine();) {
            var puzzle = Arrays.stream(input.nextLine().split(" ")).map(Integer::valueOf).toArray();
            var method = Arrays.stream(constructor.getDeclaringClass().getDeclaredMethods())
                .filter(it -> it.getName().equals(arguments[1]) && it.getParameterCount() == puzzle.length)
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(arguments[1] + " with " + puzzle.length + " parameters"));
            method.setAccessible(true);
            answers.println(formatValue(method.invoke(constructor.newInstance(), puzzle)));
        }
    }

    // An array's own toString gives its address.
    static String formatValue(Object value) {
        if (value instanceof Collection<?> items) return formatValue(items.toArray());
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        return IntStream.range(0, Array.getLength(value)).mapToObj(i -> formatValue(Array.get(value, i))).toList().toString();
    }
}
