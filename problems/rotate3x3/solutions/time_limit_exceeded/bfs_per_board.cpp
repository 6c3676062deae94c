// Right, but too slow for many grids: it searches afresh for each.
#include <cstdio>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

static int fewestMoves(const std::string& start) {
    std::unordered_set<std::string> seen{start};
    std::vector<std::string> layer{start};
    for (int depth = 0;; depth++) {
        if (seen.count("123456789")) return depth;
        std::vector<std::string> next;
        for (const std::string& grid : layer)
            for (int at : {0, 1, 3, 4}) {
                std::string turned = grid;
                std::swap(turned[at], turned[at + 3]);
                std::swap(turned[at + 3], turned[at + 4]);
                std::swap(turned[at + 4], turned[at + 1]);
                if (seen.insert(turned).second) next.push_back(turned);
            }
        layer.swap(next);
    }
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        std::string grid(9, ' ');
        for (char& tile : grid)
            if (scanf(" %c", &tile) != 1) return 1;
        printf("%d\n", fewestMoves(grid));
    }
}
