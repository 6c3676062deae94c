// A breadth-first search over the amounts in the two pots notes how it first reached each pair.
#include <algorithm>
#include <iostream>
#include <queue>

struct Pots {
    int first, second;
};

struct Visit {
    int distance = -1, move = 0;
    Pots before = {0, 0};
};

constexpr const char* NAMES[] = {
    "FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)",
};
static Visit visits[101][101];

static void printMoves(Pots pots) {
    const Visit& visit = visits[pots.first][pots.second];
    if (visit.distance == 0) return;
    printMoves(visit.before);
    std::cout << NAMES[visit.move] << '\n';
}

int main() {
    int firstSize, secondSize, wanted;
    std::cin >> firstSize >> secondSize >> wanted;
    visits[0][0].distance = 0;
    std::queue<Pots> waiting;
    for (waiting.push({0, 0}); !waiting.empty(); waiting.pop()) {
        const Pots now = waiting.front();
        const int first = now.first, second = now.second;
        const int distance = visits[first][second].distance;
        if (first == wanted || second == wanted) {
            std::cout << distance << '\n';
            printMoves(now);
            return 0;
        }
        const int toSecond = std::min(first, secondSize - second);
        const int toFirst = std::min(second, firstSize - first);
        const Pots after[] = {
            {firstSize, second},
            {first, secondSize},
            {0, second},
            {first, 0},
            {first - toSecond, second + toSecond},
            {first + toFirst, second - toFirst},
        };
        for (int move = 0; move < 6; move++) {
            Visit& visit = visits[after[move].first][after[move].second];
            if (visit.distance >= 0) continue;
            visit = {distance + 1, move, now};
            waiting.push(after[move]);
        }
    }
    std::cout << "impossible\n";
}
