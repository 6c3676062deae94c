"""The judge's own cost: for each test, and for building a program again after an edit."""

import itertools
import shutil
from functools import partial
from pathlib import Path

from measure import FEWEST, TOOLS, Run, compile_cpp, in_turns, puzzle, report, run, write

TESTS = 1000
SOLUTION = """#include <iostream>
int main() { int a, b; std::cin >> a >> b; std::cout << (a > b) << "\\n"; }
"""
LOOP = """#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
int main(int count, char** words) {
    for (int at = 2; at < count; at++) {
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, 0, words[at], O_RDONLY, 0);
        char* command[] = {words[1], nullptr};
        pid_t child;
        int status;
        if (posix_spawn(&child, words[1], &files, nullptr, command, command + 1)) return 1;
        if (waitpid(child, &status, 0) < 0 || status) return 1;
        posix_spawn_file_actions_destroy(&files);
    }
}
"""
PACKAGE = """problem_format_version: 2025-09
name: swap
uuid: 5b1f0a52-7c1e-4c58-9d53-0e6a4f0c2b11
"""
# Each program prints 3 for the input below. An edit changes the number after "unused".
EDITED_INPUT = "3 2\n1 2 1\n2 3 2\n"
EDITED_PROGRAMS = {
    "a sum": """#include <bits/stdc++.h>
using namespace std;
int unused = EDIT;
int main() {
    int n, m, a, b, w, sum = 0;
    cin >> n >> m;
    while (cin >> a >> b >> w) sum += w;
    cout << sum << endl;
}
""",
    "Dijkstra": """#include <bits/stdc++.h>
using namespace std;
typedef pair<long long, int> entry;
int unused = EDIT;
int main() {
    ios::sync_with_stdio(false);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> roads(n + 1);
    for (int a, b, w; m-- && cin >> a >> b >> w;) roads[a].push_back({b, w});
    vector<long long> best(n + 1, LLONG_MAX);
    priority_queue<entry, vector<entry>, greater<entry>> open;
    open.push({best[1] = 0, 1});
    while (!open.empty()) {
        entry at = open.top();
        open.pop();
        if (at.first > best[at.second]) continue;
        for (auto road : roads[at.second])
            if (at.first + road.second < best[road.first])
                open.push({best[road.first] = at.first + road.second, road.first});
    }
    cout << best[n] << endl;
}
""",
}


def rebuilding(work: Path) -> bool:
    write(work / "tests/1.in", EDITED_INPUT)
    write(work / "tests/1.ans", "3\n")
    edits = itertools.count()

    def after_an_edit(program: str, command: list[str | Path]) -> Run:
        write(work / "a.cpp", program.replace("EDIT", str(next(edits))))
        return run(command, work, cold=False)

    met = True
    for name, program in EDITED_PROGRAMS.items():
        compiler: list[str | Path] = ["g++", "-O2", "-o", "a", "a.cpp"]
        ours = partial(after_an_edit, program, [FEWEST, "judge", "tests", "a.cpp"])
        plain = partial(after_an_edit, program, compiler)
        same_standard = partial(after_an_edit, program, [*compiler, "-std=gnu++20"])
        # The header is precompiled in these rounds.
        in_turns(2, ours)
        own, *rivals = (each.seconds for each in in_turns(11, ours, plain, same_standard))
        for rival, seconds in zip(("g++ -O2", "g++ in C++20"), rivals, strict=True):
            figures = f"{own:.2f} s against {seconds:.2f} s: {seconds / own:.1f}x as fast"
            met &= report(f"an edit of {name}, {rival}", figures, seconds >= 2 * own)
    return met


def overhead(work: Path) -> bool:
    problem = puzzle(work, "swap", 'goal = "1 2"\nmoves = [{swap = "orthogonal"}]')
    package = write(work / "package/problem.yaml", PACKAGE).parent
    write(package / "statement/problem.en.tex", "\\problemname{swap}\n")
    source = write(package / "submissions/accepted/swap.cpp", SOLUTION)
    inputs = []
    for number in range(TESTS):
        case, answer = ("2 1\n", "1\n") if number % 2 else ("1 2\n", "0\n")
        inputs.append(write(work / f"tests/{number:04}.in", case))
        write(work / f"tests/{number:04}.out", answer)
        write(package / f"data/secret/{number:04}.in", case)
        write(package / f"data/secret/{number:04}.ans", answer)
    program = compile_cpp(source, work, "-O2")
    loop = compile_cpp(write(work / "loop.cpp", LOOP), work, "-O2")
    rivals: dict[str, list[str | Path]] = {
        "bare loop": [loop, program, *inputs],
        "fewest judge": [FEWEST, "judge", problem, source, "--tests", "tests", "-j", "1"],
        "oj test": [TOOLS / "oj", "test", "-c", program, "-d", "tests"],
        "bt run": [TOOLS / "bt", "run", "--problem", package, "-G", "-B", "-j", "1", "-t", "1"],
    }
    rivals["fewest judge"].append("--require-sandbox")
    if not shutil.which(TOOLS / "oj"):
        raise SystemExit("run scripts/setup first: it installs the other judges")
    # The first round builds, for those that build.
    runs = [partial(run, command, work, cold=False) for command in rivals.values()]
    in_turns(1, *runs[1::2])
    times = dict(zip(rivals, (it.seconds for it in in_turns(3, *runs)), strict=True))
    met = True
    for name, seconds in times.items():
        ratio = seconds / times["bare loop"]
        is_met = ratio <= 2 if name == "fewest judge" else None
        met &= report(f"{TESTS} tests, {name}", f"{seconds:.2f} s: {ratio:.2f}x", is_met)
    return met
