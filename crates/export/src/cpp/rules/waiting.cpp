// The least cost from which each state is known to reach no goal in time, and the negative of the
// greatest from which it is known to reach one.
Table tooLate, inTime;

// Whether a path that is at `first` when it has cost `firstCost` can end within `distance`.
bool canFinish(const State& first, Int firstCost, Int distance) {
    Table reached;
    vector<Int> parents;
    std::priority_queue<Waiting> queue;
    const auto reach = [&](const State& state, Int cost, Int parent) {
        if (cost >= tooLate.costOf(state) || cost + estimateFrom(state) > distance) return;
        const Int number = reached.improve(state, cost);
        if (number < 0) return;
        parents.resize(reached.states.size());
        parents[number] = parent;
        queue.push({cost, cost, number});
    };
    reach(first, firstCost, -1);
    while (!queue.empty()) {
        const Waiting next = queue.top();
        queue.pop();
        if (next.cost > reached.costs[next.number]) continue;
        const State& state = reached.states[next.number];
        if (inTime.costOf(state) <= -next.cost || isGoal(state)) {
            for (Int number = next.number; number >= 0; number = parents[number]) inTime.improve(reached.states[number], -reached.costs[number]);
            return true;
        }
        if (next.cost < distance)
            for (const Move& move : movesFrom(state, next.cost)) reach(move.state, next.cost + move.cost, next.number);
    }
    for (size_t number = 0; number < reached.states.size(); number++) tooLate.improve(reached.states[number], reached.costs[number]);
    return false;
}

// Finds the first path that costs `distance`. It may reach a state later than it could, and then
// wait less, so each move is the first by name after which a goal can still be reached in time.
Int firstWithWaits(Int distance) {
    tooLate = inTime = Table();
    answer::moves.clear();
    // Each holds the cost of the whole way.
    vector<Move> options = starts();
    for (Move& start : options) start.cost = 0;
    for (answer::length = 0; !options.empty(); answer::length++) {
        vector<Move> after;
        const Move* chosen = nullptr;
        std::set<std::pair<State, Int>> seen;
        for (const Move& option : options) {
            if (chosen && option.name != chosen->name) break;
            if (!seen.emplace(option.state, option.cost).second || !canFinish(option.state, option.cost, distance)) continue;
            if (!chosen) answer::moves += (answer::length > 1 ? SEPARATOR : "") + option.name;
            chosen = &option;
            answer::last = option.state;
            if (option.cost == distance) return distance;
            for (const Move& move : movesFrom(option.state, option.cost)) after.push_back({move.name, move.state, option.cost + move.cost});
        }
        std::stable_sort(after.begin(), after.end(), [](const Move& left, const Move& right) { return left.name < right.name; });
        options = std::move(after);
    }
    return NONE;
}
