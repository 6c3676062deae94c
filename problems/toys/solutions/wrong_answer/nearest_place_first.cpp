// Wrong: each misplaced toy in turn takes the nearest free place, which another may need more.
#include <cstdlib>
#include <iostream>

static int readShelf() {
    int shelf = 0;
    char digit;
    for (int cell = 0; cell < 16 && std::cin >> digit; cell++) shelf |= (digit - '0') << cell;
    return shelf;
}

static int apart(int a, int b) { return std::abs(a / 4 - b / 4) + std::abs(a % 4 - b % 4); }

int main() {
    int start = readShelf(), goal = readShelf();
    int toys = start & ~goal, places = goal & ~start, moves = 0;
    for (int toy = 0; toy < 16; toy++) {
        if (!(toys >> toy & 1)) continue;
        int nearest = -1;
        for (int place = 0; place < 16; place++)
            if (places >> place & 1 && (nearest < 0 || apart(toy, place) < apart(toy, nearest)))
                nearest = place;
        places ^= 1 << nearest;
        moves += apart(toy, nearest);
    }
    std::cout << moves << '\n';
}
