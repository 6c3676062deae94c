// Pancake sorting as a contestant solves it: IDA*, with the number of gaps as its bound.
// Usage: pancake_gaps COUNT < cases
#include <algorithm>
#include <cstdlib>
#include <iostream>

static int count, stack[64];

static int gap(int upper, int lower) { return std::abs(upper - lower) != 1; }

static bool sorts(int gaps, int flips_left, int last_flip) {
    if (gaps == 0) return true;
    for (int flip = 2; flip <= count; flip++) {
        if (flip == last_flip) continue;
        int new_gaps = gaps + gap(stack[0], stack[flip]) - gap(stack[flip - 1], stack[flip]);
        std::reverse(stack, stack + flip);
        bool is_sorted = new_gaps < flips_left && sorts(new_gaps, flips_left - 1, flip);
        std::reverse(stack, stack + flip);
        if (is_sorted) return true;
    }
    return false;
}

int main(int, char **arguments) {
    count = std::atoi(arguments[1]);
    int cases;
    std::cin >> cases;
    while (cases--) {
        for (int place = 0; place < count; place++) std::cin >> stack[place];
        stack[count] = count + 1;
        int gaps = 0;
        for (int place = 0; place < count; place++) gaps += gap(stack[place], stack[place + 1]);
        int flips = gaps;
        while (!sorts(gaps, flips, 0)) flips++;
        std::cout << flips << '\n';
    }
}
