/* Added by fewest. The program below gives its verdict by its exit code, but the judge reads only
 * the first words on standard error. So it runs in a child process, and the parent prints those.
 * No header is included, since its names might clash with the program's own. */
#ifdef __cplusplus
extern "C" {
#endif
int fewest_pipe(int* ends) __asm__("pipe");
int fewest_fork(void) __asm__("fork");
int fewest_dup2(int from, int to) __asm__("dup2");
int fewest_close(int stream) __asm__("close");
long fewest_read(int stream, void* bytes, unsigned long count) __asm__("read");
long fewest_write(int stream, const void* bytes, unsigned long count) __asm__("write");
int fewest_waitpid(int child, int* status, int options) __asm__("waitpid");
void fewest_exit(int code) __asm__("_exit");
#ifdef __cplusplus
}
#endif

__attribute__((constructor(101))) static void fewest_put_verdict_in_words(void) {
    static char said[4096], dropped[4096];
    unsigned long length = 0;
    int ends[2], status = 0;
    if (fewest_pipe(ends) != 0) fewest_exit(3);
    const int child = fewest_fork();
    if (child == 0) fewest_dup2(ends[1], 2);
    fewest_close(ends[1]);
    if (child == 0) return;

    /* A solution must see its pipes close when the interactor closes them. */
    fewest_close(0);
    fewest_close(1);
    while (length < sizeof said - 1) {
        const long count = fewest_read(ends[0], said + length, sizeof said - 1 - length);
        if (count <= 0) break;
        length += count;
    }
    while (fewest_read(ends[0], dropped, sizeof dropped) > 0) {}
    if (child < 0 || fewest_waitpid(child, &status, 0) < 0 || (status & 127) != 0) fewest_exit(3);

    const int code = status >> 8;
    const char* words = "";
    if (code == 0) words = "ok ";
    else if (code == 1 || code == 2 || code == 4 || code == 8) words = "wrong answer ";
    /* Partial points come with their own words. Any other failure is silent, and so the checker's own. */
    else if ((code != 7 && code < 16) || said[0] != 'p') fewest_exit(3);
    if (__builtin_strncmp(said, words, __builtin_strlen(words)) != 0)
        fewest_write(2, words, __builtin_strlen(words));
    fewest_write(2, said, length);
    fewest_exit(code);
}
#line 1
