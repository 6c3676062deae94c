//! Giving up root.

use std::io;

use rustix::process::{Gid, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

/// A user that nothing else runs as. Each sandbox gets its own, so that its programs can
/// neither signal another sandbox's nor use up their share of processes.
pub(crate) fn spare_user() -> Option<u32> {
    let is_mapped = |file: &str, id: u32| {
        let Ok(map) = std::fs::read_to_string(file) else { return true };
        map.lines().any(|line| {
            let numbers: Vec<u64> =
                line.split_whitespace().filter_map(|it| it.parse().ok()).collect();
            matches!(numbers[..], [first, _, count] if (first..first + count).contains(&id.into()))
        })
    };
    let needed = CapabilitySet::SETUID
        | CapabilitySet::SETGID
        | CapabilitySet::KILL
        | CapabilitySet::DAC_OVERRIDE;
    thread::capabilities(None).ok().filter(|held| held.effective.contains(needed))?;
    // The first range is one that systemd leaves unused; a rootless container has only the second.
    let pid = std::process::id();
    [0x7000_0000 + pid, 60_600 + pid % 500]
        .into_iter()
        .find(|&id| is_mapped("/proc/self/uid_map", id) && is_mapped("/proc/self/gid_map", id))
}

/// Becomes `user` and drops every capability. With `needs_passage` it keeps the one that opens
/// closed folders, since a toolchain may lie in root's home; Landlock still says what is read.
pub(crate) fn drop_privileges(user: Option<u32>, needs_passage: bool) -> io::Result<()> {
    let mut kept = CapabilitySet::empty();
    if let Some(id) = user {
        // Without this bit, changing user would clear the capabilities, and so would `access`.
        if needs_passage
            && thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP).is_ok()
        {
            let held = thread::capabilities(None)?.permitted;
            // Docker grants only the second, which is the wider one.
            let choices = [CapabilitySet::DAC_READ_SEARCH, CapabilitySet::DAC_OVERRIDE];
            kept = choices.into_iter().find(|&it| held.contains(it)).unwrap_or(kept);
        }
        let (uid, gid) = (Uid::from_raw(id), Gid::from_raw(id));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(gid, gid, gid)?;
        thread::set_thread_res_uid(uid, uid, uid)?;
    }
    thread::set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: kept },
    )?;
    if !kept.is_empty() {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(thread::set_no_new_privs(true)?)
}
