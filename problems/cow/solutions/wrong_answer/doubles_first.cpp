// Wrong: it makes all its doublings first and only then walks, though an early step counts double.
#include <algorithm>
#include <cstdlib>
#include <iostream>

int main() {
    int position, cow;
    std::cin >> position >> cow;
    int fewest = std::abs(cow - position);
    for (int moves = 1; position < cow; moves++) {
        position = position == 0 ? 1 : 2 * position;
        fewest = std::min(fewest, moves + std::abs(cow - position));
    }
    std::cout << fewest << '\n';
}
