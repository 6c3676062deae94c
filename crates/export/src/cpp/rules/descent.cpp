// The moves that are left to try after some path. Each holds the cost of the whole way.
struct Fork {
    vector<Move> options;
    size_t next = 0;
    // The name of the path's last move.
    string name;
    // The states that the path may have led to, by their numbers, each with its cost.
    vector<std::pair<Int, Int>> sources;
};

// Looks depth first for a path that costs at most `bound`, and gives its cost or NONE. With
// BY_NAME, moves are tried in the order of their names, and those of one name together.
// `nextBound` becomes the least bound that would let it go further.
Int descend(Int bound, Int& nextBound) {
    Table entered;
    const auto offer = [&](Fork& fork, Move& move, Int cost) {
        if (cost > fromStart.costOf(move.state)) return;
        const Int least = cost + estimateFrom(move.state);
        if (least <= bound) fork.options.push_back({std::move(move.name), std::move(move.state), cost});
        else nextBound = std::min(nextBound, least);
    };
    std::deque<Fork> forks(1);
    for (Move& start : starts()) offer(forks[0], start, 0);
    while (!forks.empty()) {
        Fork &fork = forks.back(), after;
        if (fork.next == fork.options.size()) {
            for (const auto& source : fork.sources) entered.costs[source.first] = std::min(entered.costs[source.first], source.second);
            forks.pop_back();
            continue;
        }
        after.name = fork.options[fork.next].name;
        do {
            const Move& option = fork.options[fork.next++];
            if (entered.costOf(option.state) <= option.cost) continue;
            if (isGoal(option.state)) {
                forks.push_back(after);
                answer::last = option.state;
                answer::length = forks.size() - 2;
                answer::moves.clear();
                for (size_t depth = 2; depth < forks.size(); depth++) answer::moves += (depth > 2 ? SEPARATOR : "") + forks[depth].name;
                return option.cost;
            }
            // Forgetting a state costs only time, unless free moves can lead round in a circle.
            if (entered.states.size() < MAX_STATES || LEAST_COST == 0) {
                const Int number = entered.improve(option.state, option.cost);
                if (BY_NAME) after.sources.emplace_back(number, option.cost);
            }
            if (option.cost + LEAST_COST > bound) nextBound = std::min(nextBound, option.cost + LEAST_COST);
            else
                for (Move& move : movesFrom(option.state, option.cost)) offer(after, move, option.cost + move.cost);
        } while (BY_NAME && fork.next < fork.options.size() && fork.options[fork.next].name == after.name);
        // One of these states may lead on to another at its own cost, by names that come earlier.
        // So until they have all been left, they bar only the ways to them that cost more.
        for (const auto& source : after.sources) entered.costs[source.first] = source.second + 1;
        const auto byName = [](const Move& left, const Move& right) { return left.name < right.name; };
        if (BY_NAME) std::stable_sort(after.options.begin(), after.options.end(), byName);
        forks.push_back(std::move(after));
    }
    return NONE;
}
