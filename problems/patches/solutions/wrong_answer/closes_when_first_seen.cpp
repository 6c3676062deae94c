// Wrong: it closes a set of bugs when it first sees it, though a cheaper way there may come later.
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>

struct Patch {
    int time, tested, required, mended, added;
};

static int bugsMarked(const std::string& signs, char sign) {
    int bugs = 0;
    for (size_t bug = 0; bug < signs.size(); bug++) bugs |= (signs[bug] == sign) << bug;
    return bugs;
}

static long long leastTime(int allBugs, const std::vector<Patch>& patches) {
    using Entry = std::pair<long long, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> waiting;
    std::vector<bool> seen(allBugs + 1);
    seen[allBugs] = true;
    waiting.push({0, allBugs});
    while (!waiting.empty()) {
        const auto [time, bugs] = waiting.top();
        waiting.pop();
        if (bugs == 0) return time;
        for (const Patch& patch : patches) {
            if ((bugs & patch.tested) != patch.required) continue;
            const int next = (bugs & ~patch.mended) | patch.added;
            if (seen[next]) continue;
            seen[next] = true;
            waiting.push({time + patch.time, next});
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
