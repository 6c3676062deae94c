// Wrong: its totals have 32 bits, so it takes any time beyond about a billion for infinity.
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

constexpr int NEVER = 0x3f3f3f3f;

struct Patch {
    int time, tested, required, mended, added;
};

static int bugsMarked(const std::string& signs, char sign) {
    int bugs = 0;
    for (size_t bug = 0; bug < signs.size(); bug++) bugs |= (signs[bug] == sign) << bug;
    return bugs;
}

static int leastTime(int allBugs, const std::vector<Patch>& patches) {
    using Entry = std::pair<int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> waiting;
    std::vector<int> least(allBugs + 1, NEVER);
    least[allBugs] = 0;
    waiting.push({0, allBugs});
    while (!waiting.empty()) {
        const auto [time, bugs] = waiting.top();
        waiting.pop();
        if (bugs == 0) return time;
        if (time > least[bugs]) continue;
        for (const Patch& patch : patches) {
            if ((bugs & patch.tested) != patch.required) continue;
            const int next = (bugs & ~patch.mended) | patch.added;
            if (time + patch.time >= least[next]) continue;
            least[next] = time + patch.time;
            waiting.push({least[next], next});
        }
    }
    return 0;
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
