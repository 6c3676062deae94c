// Wrong: it keeps a longest increasing subsequence, and moves the other paragraphs one at a time.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count;
    for (int number = 1; std::cin >> count && count > 0; number++) {
        std::vector<int> order(count), longestEndingAt(count, 1);
        for (int& paragraph : order) std::cin >> paragraph;
        for (int last = 0; last < count; last++)
            for (int before = 0; before < last; before++)
                if (order[before] < order[last])
                    longestEndingAt[last] =
                        std::max(longestEndingAt[last], longestEndingAt[before] + 1);
        const int kept = *std::max_element(longestEndingAt.begin(), longestEndingAt.end());
        std::cout << "Case " << number << ": " << count - kept << '\n';
    }
}
