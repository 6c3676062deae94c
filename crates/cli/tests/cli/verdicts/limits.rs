//! Memory, time and output: programs on each side of each limit.

use crate::support::c_program::{c_program, c_program_with};
use crate::support::folder::Folder;
use crate::support::judged::Judged;
use crate::support::puzzles::puzzle;

const LITTLE_MEMORY: &str = "memory = \"64MiB\"\ntime = \"5s\"";
const LITTLE_TIME: &str = "time = \"300ms\"";
const LITTLE_OUTPUT: &str = "output = \"1MiB\"\ntime = \"5s\"";

/// The C function `spin`, which uses as many milliseconds of its thread's CPU time as its
/// argument says. It has the type that `pthread_create` wants.
const SPIN: &str = "
void* spin(void* milliseconds) {
    struct timespec used;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < (long)milliseconds);
    return 0;
}";

/// Judges a C program on the swap problem with these keys in `[limits]`.
fn judge_c(limits: &str, declarations: &str, body: &str) -> Judged {
    let folder = Folder::with_swap_problem(&format!("[limits]\n{limits}"));
    folder.judge("a.c", c_program_with(declarations, body))
}

/// C code that makes the first mebibytes of the array `big` resident.
fn fill(mebibytes: u32) -> String {
    format!("for (long i = 0; i < {mebibytes} << 20; i += 4096) big[i] = 1;")
}

#[test]
fn memory_is_what_is_resident() {
    for array in ["volatile char big[200 << 20];", "volatile char big[3L << 30];"] {
        judge_c(LITTLE_MEMORY, array, &fill(200)).assert_fails("MLE", "64 MiB");
    }
    let touch_little = "for (long i = 0; i < 1 << 30; i += 4 << 20) big[i] = 1;";
    judge_c(LITTLE_MEMORY, "volatile char big[1 << 30];", touch_little).assert_accepted();
}

#[test]
fn the_memory_of_children_adds_up_but_shared_pages_count_once() {
    let array = "volatile char big[40 << 20];";
    let fill = fill(40);
    let each_fills = format!("int child = !fork(); {fill} usleep(900000); if (child) _exit(0);");
    judge_c(LITTLE_MEMORY, array, &each_fills).assert_fails("MLE", "64 MiB");
    let both_share = format!("{fill} int child = !fork(); usleep(100000); if (child) _exit(0);");
    judge_c(LITTLE_MEMORY, array, &both_share).assert_accepted();
}

#[test]
fn a_vector_past_the_limit_is_mle_however_it_fails() {
    let folder = Folder::with_swap_problem(&format!("[limits]\n{LITTLE_MEMORY}"));
    let growing = "#include <vector>
        int main() {
            std::vector<int> numbers;
            for (int i = 0; i < 1 << 26; i++) numbers.push_back(i);
            return numbers[5];
        }";
    folder.judge("a.cpp", growing).assert_fails("MLE", "64 MiB");
    // No address space is this large, so it fails at once and uses nothing.
    let absurd = "#include <vector>\nint main() { std::vector<char> v(1ull << 60); return v[5]; }";
    folder.judge("b.cpp", absurd).assert_fails("MLE", "bad_alloc");
}

#[test]
fn a_crash_is_named_and_never_mle() {
    let crashes = [
        ("", "assert(1 + 1 == 3);", "SIGABRT"),
        // Not every processor traps on a division by zero.
        ("volatile int zero, seven = 7;", "seven /= zero; raise(SIGFPE);", "division by zero"),
        ("int* volatile nowhere;", "*nowhere = 1;", "segmentation fault"),
        ("", "puts(\"1\"); exit(1);", "exited with code 1"),
    ];
    for (declarations, body, message) in crashes {
        judge_c(LITTLE_MEMORY, declarations, body).assert_fails("RE", message);
    }
}

#[test]
fn the_stack_may_be_as_large_as_the_memory_limit() {
    let recursion = "
        volatile int sink;
        int down(int n) {
            volatile char pad[100];
            pad[0] = n;
            return n ? down(n - 1) + pad[0] : 0;
        }";
    judge_c("time = \"5s\"", recursion, "sink = down(1000000);").assert_accepted();
    judge_c(LITTLE_MEMORY, recursion, "sink = down(5000000);").assert_fails("MLE", "64 MiB");
}

#[test]
fn a_tiny_program_is_not_charged_for_the_judge_or_its_input() {
    // Each of 100 cases ends in a mebibyte of padding. The judge holds it all.
    let padding = "z".repeat(1 << 20);
    let tile = "x".repeat(32);
    let swap = puzzle(&format!("{tile} y"), r#"swap = "orthogonal""#);
    let input_form = format!("cases = \"until-eof\"\ncase = \"{{start}} {padding}\"");
    let folder =
        Folder::with_puzzle(&format!("{swap}[limits]\n{LITTLE_MEMORY}\n[input]\n{input_form}"));
    folder.write("t/1.in", format!("y {tile} {padding}\n").repeat(100));

    // Each prints 99 answers, and then the last as every C program here does.
    let read_all = "fgets(line, sizeof line, stdin);
        while (fgets(line, sizeof line, stdin)) puts(\"1\");";
    folder.write("reads.c", c_program_with("char line[2 << 20];", read_all));
    folder.write("closes.c", c_program("close(0); for (int i = 1; i < 100; i++) puts(\"1\");"));
    let results = Judged::all_in(&folder.json("judge p reads.c closes.c --tests t"));
    assert_eq!(results.len(), 2);
    for result in results {
        result.assert_accepted();
        assert!(result["tests"][0]["memory_kib"].as_u64().unwrap() < 8 << 10, "{result}");
    }
}

#[test]
fn time_is_cpu_time_over_all_threads_and_children() {
    judge_c(LITTLE_TIME, SPIN, "spin((void*)9000);").assert_fails("TLE", "stopped after");

    let threads = "pthread_t threads[4];
        for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, spin, (void*)200);
        for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);";
    let children = "for (int i = 0; i < 4; i++) if (!fork()) { spin((void*)200); _exit(0); }
        sleep(1);";
    for body in [threads, children] {
        judge_c(LITTLE_TIME, SPIN, body).assert_fails("TLE", "of CPU time; the limit is 300 ms");
    }
}

#[test]
fn a_program_that_only_waits_is_named_idle() {
    let wait_for_input = "int ends[2]; char byte; alarm(9);
        if (pipe(ends) || read(ends[0], &byte, 1)) return 1;";
    for body in ["sleep(9);", wait_for_input] {
        judge_c(LITTLE_TIME, "", body).assert_fails("TLE", "idle");
    }
}

#[test]
fn a_near_miss_is_run_again_alone_and_the_limit_can_be_scaled() {
    let folder = Folder::with_swap_problem("[limits]\ntime = \"400ms\"");
    let source = c_program_with(SPIN, "spin((void*)440);");
    let result = folder.judge("a.c", &source);
    assert_eq!(result["verdict"], "TLE", "{result}");
    assert_eq!(result["tests"][0]["rerun"], true, "{result}");

    let result = folder.judge_with_flags("a.c", &source, "--time-scale 5");
    result.assert_accepted();
    assert_eq!(result["time_limit_ms"], 2000);
}

/// C code that writes 125 MiB to a stream.
fn flood(stream: &str) -> String {
    format!(
        "static char block[1 << 16];
        memset(block, 'x', sizeof block);
        for (int i = 0; i < 2000; i++) fwrite(block, 1, sizeof block, {stream});"
    )
}

#[test]
fn a_flood_of_output_or_of_files_is_ole() {
    judge_c(LITTLE_OUTPUT, "", &flood("stdout")).assert_fails("OLE", "1 MiB");
    let ignoring_the_signal = format!("signal(SIGXFSZ, SIG_IGN); {}", flood("stdout"));
    judge_c(LITTLE_OUTPUT, "", &ignoring_the_signal).assert_fails("OLE", "1 MiB");

    let write_files = r#"static char block[1 << 20];
        for (int i = 0; i < 100; i++) {
            char name[9];
            sprintf(name, "%d", i);
            FILE* file = fopen(name, "w");
            fwrite(block, 1, sizeof block, file);
            fclose(file);
        }
        sleep(2);"#;
    judge_c(LITTLE_OUTPUT, "", write_files).assert_fails("OLE", "files in its directory");
}

#[test]
fn a_flood_of_standard_error_is_cut_short_and_keeps_its_end() {
    judge_c(LITTLE_OUTPUT, "", &flood("stderr")).assert_accepted();

    let last_words = r#"fputs("\nlast \033[2J", stderr); exit(3);"#;
    let result = judge_c(LITTLE_OUTPUT, "", &(flood("stderr") + last_words));
    result.assert_fails("RE", "code 3");
    assert!(result.stderr().ends_with(r"last \x1b[2J"), "{result}");
    assert!(result.to_string().len() < 4000, "{result}");
}
