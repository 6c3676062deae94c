// IDA* counts breaks: places where a paragraph is not followed by the one with the next number.
// A move swaps two adjacent runs, so it changes three places and mends at most three breaks.
#include <algorithm>
#include <array>
#include <iostream>

// The paragraphs lie between an added 0 and an added count + 1, which never move.
using Order = std::array<int, 11>;

static int isBreak(int left, int right) { return right != left + 1; }

static bool canSort(const Order& order, int count, int breaks, int moves) {
    if (breaks == 0) return true;
    for (int first = 1; first < count; first++)
        for (int middle = first + 1; middle <= count; middle++)
            for (int end = middle + 1; end <= count + 1; end++) {
                const int parted = isBreak(order[first - 1], order[first]) +
                                   isBreak(order[middle - 1], order[middle]) +
                                   isBreak(order[end - 1], order[end]);
                const int joined = isBreak(order[first - 1], order[middle]) +
                                   isBreak(order[end - 1], order[first]) +
                                   isBreak(order[middle - 1], order[end]);
                const int remaining = breaks - parted + joined;
                if (remaining > 3 * (moves - 1)) continue;
                Order next = order;
                std::rotate(next.begin() + first, next.begin() + middle, next.begin() + end);
                if (canSort(next, count, remaining, moves - 1)) return true;
            }
    return false;
}

int main() {
    int count;
    for (int number = 1; std::cin >> count && count > 0; number++) {
        Order order = {};
        for (int place = 1; place <= count; place++) std::cin >> order[place];
        order[count + 1] = count + 1;
        int breaks = 0, moves = 0;
        for (int place = 0; place <= count; place++)
            breaks += isBreak(order[place], order[place + 1]);
        while (!canSort(order, count, breaks, moves)) moves++;
        std::cout << "Case " << number << ": " << moves << '\n';
    }
}
