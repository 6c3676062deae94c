// It stops as soon as the state with no bugs is first reached, not when that state leaves the heap.
#include <functional>
#include <iostream>
#include <queue>
#include <string>
#include <utility>
#include <vector>
using namespace std;

const long long UNREACHED = 1000000000000000000LL;

struct Patch {
    int time, present, absent, mends, breaks;
};

int maskOf(const string& text, char sign) {
    int mask = 0;
    for (size_t place = 0; place < text.size(); place++) {
        if (text[place] == sign) mask |= 1 << place;
    }
    return mask;
}

int main() {
    int bugCount, patchCount;
    cin >> bugCount >> patchCount;
    vector<Patch> patches;
    for (int number = 0; number < patchCount; number++) {
        int time;
        string needs, does;
        cin >> time >> needs >> does;
        patches.push_back(
            {time, maskOf(needs, '+'), maskOf(needs, '-'), maskOf(does, '-'), maskOf(does, '+')});
    }

    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> pending;
    vector<long long> best(1 << bugCount, UNREACHED);
    int allBugs = (1 << bugCount) - 1;
    best[allBugs] = 0;
    pending.push({0, allBugs});
    while (!pending.empty() && best[0] == UNREACHED) {
        auto [spent, bugs] = pending.top();
        pending.pop();
        if (spent > best[bugs]) continue;
        for (const Patch& patch : patches) {
            if ((bugs & patch.present) != patch.present) continue;
            if ((bugs & patch.absent) != 0) continue;
            int after = (bugs & ~patch.mends) | patch.breaks;
            if (spent + patch.time >= best[after]) continue;
            best[after] = spent + patch.time;
            pending.push({best[after], after});
        }
    }
    cout << (best[0] == UNREACHED ? 0 : best[0]) << "\n";
}
