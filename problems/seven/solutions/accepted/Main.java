// One search from the goal, then a look-up for each board.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

public class Main {
    // A board has four bits for each cell, with the first cell lowest.
    private static final int GOAL = 0x76543210;
    private static final int[][] NEIGHBOURS = {
        {1, 4}, {0, 2, 5}, {1, 3, 6}, {2, 7}, {0, 5}, {1, 4, 6}, {2, 5, 7}, {3, 6},
    };

    private static int tile(int board, int cell) {
        return board >> 4 * cell & 15;
    }

    private static Map<Integer, Integer> search() {
        Map<Integer, Integer> distance = new HashMap<>(1 << 16);
        Queue<Integer> waiting = new ArrayDeque<>();
        distance.put(GOAL, 0);
        waiting.add(GOAL);
        while (!waiting.isEmpty()) {
            int board = waiting.remove();
            int depth = distance.get(board) + 1;
            int blank = 0;
            while (tile(board, blank) != 0) blank++;
            for (int cell : NEIGHBOURS[blank]) {
                int moved = tile(board, cell);
                int next = board ^ moved << 4 * cell ^ moved << 4 * blank;
                if (distance.putIfAbsent(next, depth) == null) waiting.add(next);
            }
        }
        return distance;
    }

    public static void main(String[] args) throws IOException {
        Map<Integer, Integer> distance = search();
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StreamTokenizer input = new StreamTokenizer(reader);
        StringBuilder output = new StringBuilder();
        while (input.nextToken() != StreamTokenizer.TT_EOF) {
            int board = (int) input.nval;
            for (int cell = 1; cell < 8; cell++) {
                input.nextToken();
                board |= (int) input.nval << 4 * cell;
            }
            output.append(distance.get(board)).append('\n');
        }
        System.out.print(output);
    }
}
