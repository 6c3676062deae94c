// Wrong: a move mends at most three breaks in the numbering, and it assumes that each mends three.
#include <iostream>

int main() {
    int count;
    for (int number = 1; std::cin >> count && count > 0; number++) {
        int breaks = 0, previous = 0;
        for (int place = 0; place < count; place++) {
            int paragraph;
            std::cin >> paragraph;
            breaks += paragraph != previous + 1;
            previous = paragraph;
        }
        breaks += previous != count;
        std::cout << "Case " << number << ": " << (breaks + 2) / 3 << '\n';
    }
}
