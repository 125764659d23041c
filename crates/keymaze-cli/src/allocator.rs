//! The settings of the system's allocator.

/// Where memory is to spare, has glibc keep a level's freed memory for the next level, in place of handing
/// it back and faulting it in again page by page. That is a third of the time of a batch of large mazes.
///
/// Where it `is_tight`, has it hand back every large block, and reserve no address space for each thread.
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
