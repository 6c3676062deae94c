// Dijkstra's algorithm goes over the sets of bugs that are present, a bit for each bug.
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

constexpr int MOST_BUGS = 20;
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
    // An entry holds a time in its high bits and a set of bugs in its low ones.
    std::priority_queue<long long, std::vector<long long>, std::greater<>> waiting;
    std::vector<long long> least(allBugs + 1, NEVER);
    std::vector<bool> done(allBugs + 1);
    least[allBugs] = 0;
    waiting.push(allBugs);
    while (!waiting.empty()) {
        const int bugs = waiting.top() & allBugs;
        waiting.pop();
        if (done[bugs]) continue;
        done[bugs] = true;
        const long long time = least[bugs];
        if (bugs == 0) return time;
        for (const Patch& patch : patches) {
            // A patch that does not apply changes nothing. A mask is faster here than a branch.
            const int applies = -((bugs & patch.tested) == patch.required);
            const int next = (bugs & ~(patch.mended & applies)) | (patch.added & applies);
            if (time + patch.time >= least[next]) continue;
            least[next] = time + patch.time;
            waiting.push(least[next] << MOST_BUGS | next);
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
