//! How much memory the system lets this process have.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// What a machine is taken to have where it does not say.
const ASSUMED_BYTES: u64 = 4 << 30;

/// The address space that the program's code and stacks take.
const PROGRAM_BYTES: usize = 24 << 20;

/// The bytes of the machine, or the limit of this process's control group where that is less.
pub(crate) fn available() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let installed = installed().filter(|&bytes| bytes > 0).unwrap_or(ASSUMED_BYTES);
        let allowed = cgroup_limit(|path| std::fs::read_to_string(path).ok()).unwrap_or(u64::MAX);
        usize::try_from(installed.min(allowed)).unwrap_or(usize::MAX)
    })
}

#[cfg(not(target_family = "wasm"))]
fn installed() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    Some(system.total_memory())
}

#[cfg(target_family = "wasm")]
fn installed() -> Option<u64> {
    None
}

/// The bytes that can be allocated under a limit on the address space, such as `ulimit -v`. A third is
/// held back, since the allocator reserves address space that it never uses.
pub(crate) fn address_space() -> usize {
    static BYTES: OnceLock<usize> = OnceLock::new();
    *BYTES.get_or_init(|| {
        let table = std::fs::read_to_string("/proc/self/limits").unwrap_or_default();
        let line = table.lines().find_map(|line| line.strip_prefix("Max address space"));
        let limit = line.and_then(|line| line.split_whitespace().next()?.parse::<usize>().ok());
        limit.map_or(usize::MAX, |bytes| (bytes.saturating_sub(PROGRAM_BYTES) / 3 * 2).max(bytes / 8))
    })
}

/// The least memory limit of this process's Linux control group and the groups above it.
///
/// `sysinfo` gives no limit where the process's own group lacks the memory controller, though the limit
/// of a group above it still applies.
fn cgroup_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let (groups, mounts) = (read("/proc/self/cgroup".as_ref())?, read("/proc/self/mountinfo".as_ref())?);
    let folders = mounts.lines().filter_map(|mount| group_folders(mount, &groups)).flatten();
    let files = folders.flat_map(|folder| {
        ["memory.max", "memory.high", "memory.limit_in_bytes"].map(|name| folder.join(name))
    });
    files.filter_map(|file| read(&file)?.trim().parse().ok()).min()
}

/// The folders of this process's group and its ancestors, where `mount` is a hierarchy that can limit
/// memory. `mount` is a line of `/proc/self/mountinfo`, and `groups` is `/proc/self/cgroup`.
fn group_folders(mount: &str, groups: &str) -> Option<Vec<PathBuf>> {
    let has = |list: &str, name: &str| list.split(',').any(|entry| entry == name);
    let (place, file_system) = mount.split_once(" - ")?;
    // Version 2 has one hierarchy, which is listed with no controller's name.
    let controller = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => "",
        ["cgroup", _, options] if has(options, "memory") => "memory",
        _ => return None,
    };
    let own = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        has(controllers, controller).then_some(Path::new(group))
    })?;
    let mut fields = place.split(' ').skip(3);
    let (mounted_group, mount_point) = (fields.next()?, Path::new(fields.next()?));
    // A container mounts only its own group, and the groups above that cannot be seen.
    let below = own.strip_prefix(mounted_group).unwrap_or(Path::new(""));
    Some(below.ancestors().map(|group| mount_point.join(group)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIFIED: &str = "30 24 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let tables = [("/proc/self/cgroup", groups), ("/proc/self/mountinfo", mounts)];
        cgroup_limit(|path| {
            tables
                .iter()
                .chain(files)
                .find(|(name, _)| path == Path::new(name))
                .map(|(_, text)| (*text).into())
        })
    }

    #[test]
    fn the_least_limit_on_the_way_to_the_root_counts() {
        let files = [
            ("/cg/jobs/memory.max", "900\n"),
            ("/cg/jobs/7/memory.max", "300\n"),
            ("/cg/jobs/7/step/memory.max", "max\n"),
            ("/cg/jobs/8/memory.max", "max\n"),
            ("/cg/jobs/9/memory.high", "100\n"),
        ];
        for (group, expected) in [
            ("/jobs/7/step/task", Some(300)),
            ("/jobs/8", Some(900)),
            ("/jobs/9", Some(100)),
            ("/other", None),
            ("/", None),
        ] {
            assert_eq!(limit(&format!("0::{group}\n"), UNIFIED, &files), expected, "{group}");
        }
    }

    #[test]
    fn version_1_is_read_from_the_memory_hierarchy() {
        let groups = "5:cpu,cpuacct:/busy\n4:memory:/jobs/7\n0::/\n";
        let mounts = format!(
            "37 36 0:33 / /cpu rw - cgroup cgroup rw,cpu,cpuacct\n\
             40 36 0:36 / /mem rw - cgroup cgroup rw,memory\n{UNIFIED}"
        );
        let files = [
            ("/mem/memory.limit_in_bytes", "9223372036854771712\n"),
            ("/mem/busy/memory.limit_in_bytes", "100\n"),
            ("/mem/jobs/7/memory.limit_in_bytes", "300\n"),
        ];
        assert_eq!(limit(groups, &mounts, &files), Some(300));
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_root() {
        let mount = "40 36 0:36 /docker/abc /mem ro - cgroup cgroup rw,memory";
        assert_eq!(limit("4:memory:/docker/abc", mount, &[("/mem/memory.limit_in_bytes", "300")]), Some(300));
        assert_eq!(limit("0::/", UNIFIED, &[("/cg/memory.max", "200")]), Some(200));
    }
}
