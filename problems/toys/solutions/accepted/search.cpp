// Breadth-first search over arrangements, each a bit for every cell.
#include <iostream>
#include <queue>
#include <vector>

static int readShelf() {
    int shelf = 0;
    char digit;
    for (int cell = 0; cell < 16 && std::cin >> digit; cell++) shelf |= (digit - '0') << cell;
    return shelf;
}

int main() {
    int start = readShelf(), goal = readShelf();
    std::vector<int> distance(1 << 16, -1);
    distance[start] = 0;
    std::queue<int> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        int shelf = waiting.front();
        for (int cell = 0; cell < 16; cell++)
            for (int step : {1, 4}) {
                if (step == 1 ? cell % 4 == 3 : cell >= 12) continue;
                int pair = 1 << cell | 1 << (cell + step), next = shelf ^ pair;
                if ((shelf & pair) == 0 || (shelf & pair) == pair || distance[next] >= 0) continue;
                distance[next] = distance[shelf] + 1;
                waiting.push(next);
            }
    }
    std::cout << distance[goal] << '\n';
}
