int main() {
    try {
        Reader reader{readAll(std::cin), true, 0};
        reader.cases([&](const Case& problem) {
            if (!isAllowed(problem)) reader.fail("this case has no solution, or needs too many or too few moves");
        });
    } catch (const string& why) {
        std::cerr << why << '\n';
        return 43;
    }
    return 42;
}
