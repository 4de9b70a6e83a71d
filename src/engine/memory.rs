//! How much memory the table and the threads may take.

use std::time::Duration;

use crate::engine::search::{EvalCache, Replica, TranspositionTable};
use crate::engine::solve::ProbeMemory;

const MB: usize = 1 << 20;

/// The program with the network and the pattern tables of every rule, and room to spare.
const PROCESS_BYTES: usize = 26 * MB;
const THREAD_BYTES: usize = 3 * MB / 2;
/// What the allocator keeps of a thread that has ended.
const ENDED_THREAD_BYTES: usize = MB / 4;
/// Many more would crowd each other out of the cache that the cores share.
const MOST_REPLICAS: usize = 3;
/// The solver's table, which grows to this only in a search of minutes.
const MOST_SOLVER_BYTES: usize = 32 * MB;
/// The largest table that the engine chooses by itself, unless it is given a memory limit.
const USUAL_TABLE_BYTES: usize = 256 * MB;
/// Room for what a few moves store. The rate is so high that a clock which does not cut a search
/// short of its node limit does not change its table either.
const TABLE_BYTES_PER_NODE: f64 = 8.0;
const TABLE_BYTES_PER_SECOND: f64 = 32.0 * MB as f64;

#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryLimits {
    pub table: Option<usize>,
    pub process: Option<usize>,
    /// The most threads that have searched at once so far.
    pub most_threads: usize,
}

impl MemoryLimits {
    /// The program, one thread, the solver and a small table.
    pub const LEAST: usize = PROCESS_BYTES + THREAD_BYTES + 5 * MB / 2;

    /// As many of the threads as fit in half of the free memory.
    pub fn threads(self, wanted: usize) -> usize {
        wanted.min(self.free() / 2 / THREAD_BYTES).max(1)
    }

    /// How many helpers get a replica: as many as fit in a quarter of the free memory.
    pub fn replicas(self, threads: usize) -> usize {
        (threads - 1).min(MOST_REPLICAS).min(self.free() / 4 / Replica::BYTES)
    }

    /// The most for the table of the search's solver.
    pub fn solver_bytes(self) -> usize {
        (self.free() / 16).min(MOST_SOLVER_BYTES)
    }

    fn free(self) -> usize {
        self.process.map_or(usize::MAX, |bytes| bytes.saturating_sub(PROCESS_BYTES))
    }

    /// The largest table allowed.
    pub fn most_table_bytes(self, threads: usize) -> usize {
        let taken = PROCESS_BYTES
            + self.solver_bytes()
            + ProbeMemory::EXTRA_BYTES
            + threads * THREAD_BYTES
            + self.replicas(threads) * Replica::BYTES
            + self.most_threads.saturating_sub(threads) * ENDED_THREAD_BYTES;
        let free = self.process.map(|bytes| bytes.saturating_sub(taken));
        let free = free.map(|bytes| bytes - bytes / EvalCache::TABLE_SHARE);
        let most = self.table.into_iter().chain(free).min().unwrap_or(USUAL_TABLE_BYTES);
        most.max(TranspositionTable::MIN_BYTES)
    }

    /// The table for a search of that length. One far larger than the search can fill would only
    /// cost time, as the system clears each page at its first use.
    pub fn table_bytes(self, threads: usize, time: Option<Duration>, nodes: Option<u64>) -> usize {
        let most = self.most_table_bytes(threads);
        if self.table.is_some() {
            return most;
        }
        let for_nodes = nodes.map(|nodes| nodes as f64 * TABLE_BYTES_PER_NODE);
        let for_time =
            time.map(|time| time.as_secs_f64() * TABLE_BYTES_PER_SECOND * threads as f64);
        let useful = for_nodes
            .into_iter()
            .chain(for_time)
            .reduce(f64::min)
            .unwrap_or(USUAL_TABLE_BYTES as f64);
        (useful as usize).max(MB).checked_next_power_of_two().map_or(most, |bytes| bytes.min(most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_process_limit_caps_the_table_and_the_threads() {
        for table in [None, Some(MB), Some(usize::MAX)] {
            for process in [MemoryLimits::LEAST, 32 * MB, 70 * MB, 350 * MB] {
                let limits = MemoryLimits { table, process: Some(process), most_threads: 0 };
                let threads = limits.threads(256);
                let table = limits.table_bytes(threads, Some(Duration::MAX), None);
                let pool = threads * THREAD_BYTES + limits.replicas(threads) * Replica::BYTES;
                let solver = limits.solver_bytes() + ProbeMemory::EXTRA_BYTES;
                let tables = table + table / EvalCache::TABLE_SHARE;
                assert!(PROCESS_BYTES + pool + solver + tables <= process, "{limits:?}");
            }
        }
    }

    #[test]
    fn a_short_search_gets_a_small_table_unless_a_size_is_set() {
        let instant = Some(Duration::ZERO);
        assert_eq!(MemoryLimits::default().table_bytes(1, instant, None), MB);
        assert_eq!(MemoryLimits::default().table_bytes(1, instant, Some(u64::MAX)), MB);
        let limits = MemoryLimits { table: Some(48 * MB), ..MemoryLimits::default() };
        assert_eq!(limits.table_bytes(1, instant, None), 48 * MB);
    }
}
