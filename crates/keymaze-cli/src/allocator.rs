//! One setting of the system's allocator.

/// Has glibc keep a level's freed memory for the next level, in place of handing it back and then
/// faulting it in again page by page. That is a third of the time of a batch of large mazes.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "libc has no safe form of mallopt")]
pub fn keep_freed_memory() {
    // SAFETY: mallopt takes two integers, checks them, and touches only the allocator's own settings.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_memory() {}
