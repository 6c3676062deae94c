// Wrong: the table is grown with the moves themselves, so it holds distances from the goal.
#include <cstdio>
#include <unordered_map>
#include <utility>
#include <vector>

static long long turn(long long board, int at) {
    int tiles[9];
    for (int cell = 8; cell >= 0; cell--) tiles[cell] = board % 10, board /= 10;
    std::swap(tiles[at], tiles[at + 3]);
    std::swap(tiles[at + 3], tiles[at + 4]);
    std::swap(tiles[at + 4], tiles[at + 1]);
    for (int tile : tiles) board = board * 10 + tile;
    return board;
}

int main() {
    std::unordered_map<long long, int> distance{{123456789, 0}};
    distance.reserve(362880);
    std::vector<long long> queue{123456789};
    for (size_t head = 0; head < queue.size(); head++) {
        int depth = distance[queue[head]] + 1;
        for (int at : {0, 1, 3, 4}) {
            long long next = turn(queue[head], at);
            if (distance.emplace(next, depth).second) queue.push_back(next);
        }
    }
    int cases, tile;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        long long board = 0;
        for (int cell = 0; cell < 9 && scanf("%d", &tile) == 1; cell++) board = board * 10 + tile;
        printf("%d\n", distance[board]);
    }
}
