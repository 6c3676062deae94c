// Called as testlib's checkers are: check INPUT OUTPUT ANSWER. Exit 0 accepts, 1 rejects, 3 fails.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

static std::vector<int> numbers;

static void finish(int code, const char* message) {
    std::cerr << message << '\n';
    exit(code);
}

static int gap(const char* path, int codeIfBad) {
    std::ifstream file(path);
    size_t first = 0, second = 0;
    std::string extra;
    if (!(file >> first >> second) || file >> extra || first == second || first - 1 >= numbers.size() || second - 1 >= numbers.size())
        finish(codeIfBad, "wrong answer expected two different positions");
    return std::abs(numbers[first - 1] - numbers[second - 1]);
}

int main(int, char** arguments) {
    std::ifstream input(arguments[1]);
    int number;
    for (input >> number; input >> number;) numbers.push_back(number);
    const int printed = gap(arguments[2], 1), best = gap(arguments[3], 3);
    if (printed > best) finish(1, "wrong answer a closer pair exists");
    if (printed < best) finish(3, "FAIL the output beats the answer");
    finish(0, "ok a closest pair");
}
