inline bool isAllowed(const Case& problem) {
    vector<int> path;
    if (solve(problem, PROMISED_DISTANCE, path)) return true;
    return !UNREACHABLE.empty() && !solve(problem, NO_LIMIT, path);
}
