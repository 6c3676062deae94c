// Right, but too slow: Dijkstra's algorithm scans every set of bugs to pick the next one.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

constexpr long long NEVER = 1000000000000000000;

struct Patch {
    int time, tested, required, mended, added;
};

static int bugsMarked(const std::string& signs, char sign) {
    int bugs = 0;
    for (size_t bug = 0; bug < signs.size(); bug++) bugs |= (signs[bug] == sign) << bug;
    return bugs;
}

static long long leastTime(int allBugs, const std::vector<Patch>& patches) {
    std::vector<long long> least(allBugs + 1, NEVER);
    std::vector<char> done(allBugs + 1);
    least[allBugs] = 0;
    while (true) {
        int bugs = -1;
        long long time = NEVER;
        for (int other = 0; other <= allBugs; other++)
            if (!done[other] && least[other] < time) {
                bugs = other;
                time = least[other];
            }
        if (bugs < 0) return 0;
        if (bugs == 0) return time;
        done[bugs] = true;
        for (const Patch& patch : patches) {
            if ((bugs & patch.tested) != patch.required) continue;
            const int next = (bugs & ~patch.mended) | patch.added;
            least[next] = std::min(least[next], time + patch.time);
        }
    }
}

int main() {
    int bugCount, patchCount;
    std::cin >> bugCount >> patchCount;
    std::vector<Patch> patches(patchCount);
    for (Patch& patch : patches) {
        std::string condition, effect;
        std::cin >> patch.time >> condition >> effect;
        patch.required = bugsMarked(condition, '+');
        patch.tested = patch.required | bugsMarked(condition, '-');
        patch.mended = bugsMarked(effect, '-');
        patch.added = bugsMarked(effect, '+');
    }
    std::cout << leastTime((1 << bugCount) - 1, patches) << '\n';
}
