// Wrong: B and C are also played backwards, as if every move could be undone in one.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>

// What each move makes of the starting row.
static const std::string MOVES[] = {"87654321", "41236785", "17245368", "23418567", "13645728"};

int main() {
    std::string goal(8, ' ');
    for (char& square : goal) std::cin >> square;
    std::unordered_map<std::string, std::string> path{{"12345678", ""}};
    std::queue<std::string> waiting;
    for (waiting.push("12345678"); !path.count(goal); waiting.pop()) {
        const std::string row = waiting.front(), before = path[row];
        for (int move = 0; move < 5; move++) {
            std::string next = row;
            for (int cell = 0; cell < 8; cell++) next[cell] = row[MOVES[move][cell] - '1'];
            if (path.emplace(next, before + "ABCBC"[move]).second) waiting.push(next);
        }
    }
    std::cout << path[goal].size() << '\n' << path[goal] << '\n';
}
