// Makes the file system fail as Windows and network shares do. Load it with LD_PRELOAD.
//
// BUSY_FILE   Renames onto a name that ends so fail, as when another program has the file open.
// BUSY_TIMES  They fail only this many times.
// NO_SYNC     The file system cannot sync.
// NO_LOCKS    It has neither locks nor hard links.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int fail(int number) {
  errno = number;
  return -1;
}

int rename(const char *from, const char *to) {
  static int failures;
  const char *busy = getenv("BUSY_FILE"), *times = getenv("BUSY_TIMES");
  int is_busy = busy && strlen(to) >= strlen(busy) && strcmp(to + strlen(to) - strlen(busy), busy) == 0;
  if (is_busy && (!times || failures++ < atoi(times))) return fail(EACCES);
  int (*next)(const char *, const char *) = dlsym(RTLD_NEXT, "rename");
  return next(from, to);
}

int fdatasync(int file) {
  int (*next)(int) = dlsym(RTLD_NEXT, "fdatasync");
  return getenv("NO_SYNC") ? fail(ENOTSUP) : next(file);
}

int flock(int file, int operation) {
  int (*next)(int, int) = dlsym(RTLD_NEXT, "flock");
  return getenv("NO_LOCKS") ? fail(ENOLCK) : next(file, operation);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
  int (*next)(int, const char *, int, const char *, int) = dlsym(RTLD_NEXT, "linkat");
  return getenv("NO_LOCKS") ? fail(EPERM) : next(from_folder, from, to_folder, to, flags);
}
