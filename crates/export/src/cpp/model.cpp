int main() {
    string output;
    long long number = 0;
    vector<int> path;
    Reader{readAll(std::cin), false, 0}.cases([&](const Case& problem) {
        const bool solvable = solve(problem, ANSWERED_DISTANCE, path);
        output += spell(++number, solvable, path.size(), path);
    });
    std::cout << output;
}
