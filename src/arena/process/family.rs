//! An engine and the processes it has started, as the operating system knows them.

use std::collections::HashMap;
use std::process::{Child, Command};
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct Family {
    system: System,
    /// The CPU time that each member had when last seen, in milliseconds.
    members: HashMap<Pid, u64>,
    /// How much of their total has been taken.
    taken: u64,
    #[cfg(not(unix))]
    born: std::time::Instant,
}

impl Family {
    pub fn new(head: u32) -> Self {
        Self {
            system: System::new(),
            members: [(Pid::from_u32(head), 0)].into(),
            taken: 0,
            #[cfg(not(unix))]
            born: std::time::Instant::now(),
        }
    }

    /// Adds the descendants of the members: an engine is often started by a script. This reads
    /// the whole process table, which is too slow to do for every game.
    pub fn discover(&mut self) {
        let mut system = System::new();
        let kind = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind);
        let is_new_child = |members: &HashMap<_, _>, process: &sysinfo::Process| {
            !members.contains_key(&process.pid())
                && process.parent().is_some_and(|parent| members.contains_key(&parent))
        };
        while let Some(child) = system.processes().values().find(|p| is_new_child(&self.members, p))
        {
            self.members.insert(child.pid(), 0);
        }
    }

    /// Notes the members' CPU time, which is lost once they have been waited for.
    pub fn refresh(&mut self) {
        let pids: Vec<_> = self.members.keys().copied().collect();
        let kind = ProcessRefreshKind::nothing().without_tasks().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, kind);
        for (&pid, time) in &mut self.members {
            let now = self.system.process(pid).map_or(0, sysinfo::Process::accumulated_cpu_time);
            *time = now.max(*time);
        }
    }

    pub fn take_cpu_time(&mut self) -> Duration {
        self.refresh();
        let total = self.members.values().sum();
        Duration::from_millis(total - std::mem::replace(&mut self.taken, total))
    }

    #[cfg(unix)]
    pub fn kill(&mut self, head: &Child) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(head), Signal::KILL);
    }

    /// Without process groups the descendants have to be found. A stranger's parent may once have
    /// had the same number, so no process that is older than the engine counts.
    #[cfg(not(unix))]
    pub fn kill(&mut self, head: &Child) {
        let mut living = Self::new(head.id());
        living.discover();
        living.refresh();
        let age = self.born.elapsed().as_secs() + 1;
        for process in living.system.processes().values().filter(|p| p.run_time() <= age) {
            process.kill();
        }
    }
}

/// The CPU time of this program, without that of the engines.
pub(in crate::arena) fn own_cpu_time() -> Duration {
    Family::new(std::process::id()).take_cpu_time()
}

/// Gives the engine a process group of its own. Ctrl-C then does not reach it and pass for a
/// crash, and the group can be ended as one.
pub(super) fn isolate(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    die_with_parent(command);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

/// An engine leaves when its input closes, but a hung one would outlive a runner that is killed
/// outright. The signal comes when the starting thread ends, and that thread owns the engine.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    let ask = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec the closure makes one system call, and neither allocates nor
    // takes a lock.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
}
