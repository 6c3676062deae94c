#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>

int main() {
    size_t count, best = 1;
    std::cin >> count;
    std::vector<std::pair<int, size_t>> numbers(count);
    for (size_t at = 0; at < count; at++) std::cin >> numbers[at].first, numbers[at].second = at + 1;
    std::sort(numbers.begin(), numbers.end());
    auto gap = [&](size_t at) { return numbers[at].first - numbers[at - 1].first; };
    for (size_t at = 2; at < count; at++)
        if (gap(at) < gap(best)) best = at;
    std::cout << numbers[best - 1].second << ' ' << numbers[best].second << '\n';
}
