import java.util.*;

class Solution {
    List<int[]> findStates(int a, int b, int target) {
        System.out.println("searching");
        var paths = new ArrayDeque<List<int[]>>(List.of(List.<int[]>of(new int[] {0, 0})));
        var visited = new HashSet<>(Set.of(List.of(0, 0)));
        while (!paths.isEmpty()) {
            var path = paths.remove();
            int x = path.get(path.size() - 1)[0], y = path.get(path.size() - 1)[1];
            if (x == target || y == target) return path;
            int right = Math.min(x, b - y), left = Math.min(y, a - x);
            for (var next : new int[][] {{a, y}, {x, b}, {0, y}, {x, 0}, {x - right, y + right}, {x + left, y - left}}) {
                if (!visited.add(List.of(next[0], next[1]))) continue;
                var longer = new ArrayList<>(path);
                longer.add(next);
                paths.add(longer);
            }
        }
        return null;
    }

    public static long countMoves(int a, int b, long target) {
        var states = new Solution().findStates(a, b, (int) target);
        return states == null ? -1 : states.size() - 1;
    }

    public boolean divideByZero(int a, int b, int target) {
        return target / (a - a) == b;
    }
}
