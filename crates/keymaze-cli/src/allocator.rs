//! The settings of the system's allocator.

/// Where memory `is_tight`, glibc returns each large block to the system when it is freed, and reserves no
/// arena for each thread.
///
/// Otherwise it keeps one level's freed memory for the next. Returning that memory and faulting it in again
/// takes a third of the time of a batch of large mazes.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "libc has no safe form of mallopt")]
pub fn tune(is_tight: bool) {
    let settings = match is_tight {
        true => [(libc::M_MMAP_THRESHOLD, 256 << 10), (libc::M_ARENA_MAX, 1)],
        false => [(libc::M_MMAP_THRESHOLD, 4 << 20), (libc::M_TRIM_THRESHOLD, 32 << 20)],
    };
    for (setting, value) in settings {
        // SAFETY: mallopt takes two integers, checks them, and touches only the allocator's own settings.
        unsafe { libc::mallopt(setting, value) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn tune(_: bool) {}
