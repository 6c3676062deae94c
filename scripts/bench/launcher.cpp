// launcher REPORT COMMAND...: runs the command, and writes its seconds, KiB and CPU seconds.
// A child's peak memory starts at its parent's size, so the parent must be this small.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int, char** words) {
    auto started = std::chrono::steady_clock::now();
    pid_t child = vfork();
    if (child == 0) {
        execvp(words[2], words + 2);
        _exit(127);
    }
    int status;
    rusage used;
    if (wait4(child, &status, 0, &used) < 0 || status) return 1;
    std::chrono::duration<double> wall = std::chrono::steady_clock::now() - started;
    auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    double cpu = seconds(used.ru_utime) + seconds(used.ru_stime);
    FILE* report = fopen(words[1], "w");
    return !report || fprintf(report, "%f %ld %f\n", wall.count(), used.ru_maxrss, cpu) < 0;
}
