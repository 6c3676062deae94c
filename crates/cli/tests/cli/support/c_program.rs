//! Solutions of the swap problem in C, which do something of interest before they answer.

const HEADERS: &str = "\
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>
";

/// A C program that runs `body` and then prints `1`, the right answer to the swap problem's test.
pub fn c_program(body: &str) -> String {
    c_program_with("", body)
}

/// Like [`c_program`], with declarations before `main`.
pub fn c_program_with(declarations: &str, body: &str) -> String {
    format!("{HEADERS}{declarations}\nint main(void) {{\n{body}\nputs(\"1\");\nreturn 0;\n}}\n")
}
