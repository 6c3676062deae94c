inline bool isAllowed(const Case& problem) {
    vector<int> path;
    if (solve(problem, PROMISED_DISTANCE, path)) return static_cast<long long>(path.size()) >= LEAST_DISTANCE;
    return !UNREACHABLE.empty() && !solve(problem, NO_LIMIT, path);
}
