// Preloaded, this makes every file system refuse files without a name, as NFS does.

#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

extern "C" int open64(const char* path, int flags, unsigned mode) {
  if ((flags & O_TMPFILE) != O_TMPFILE) {
    return static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, flags, mode));
  }
  errno = EOPNOTSUPP;
  return -1;
}
