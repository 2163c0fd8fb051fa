//! What the JDK's collections promise beyond their interfaces, and what their constructors' arguments mean.

use serde::{Deserialize, Serialize};

use crate::model::ClassName;
use Family::{Fifo, List, Map, Priority, Set, Text};
use Guarantee::{ChangeInLoops, InsertionOrder, IteratorRemoval, NullValues, Nulls, SortedOrder, ThreadSafety};

/// What a swap does to the promises of the original class.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contract {
    Kept,
    /// Kept, in the least helpful order.
    Shuffled,
    Weakened(Vec<Guarantee>),
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guarantee {
    InsertionOrder,
    SortedOrder,
    Nulls,
    NullValues,
    ThreadSafety,
    IteratorRemoval,
    ChangeInLoops,
}

/// Classes of different families hold different things, so one cannot stand in for the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Family {
    List,
    Fifo,
    Priority,
    Set,
    Map,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    /// A capacity and perhaps a load factor, which change no result.
    Hint,
    /// The most elements that it accepts.
    Bound,
    Other,
}

pub struct Known {
    /// From `java.` on.
    name: &'static str,
    family: Family,
    guarantees: &'static [Guarantee],
}

const fn known(name: &'static str, family: Family, guarantees: &'static [Guarantee]) -> Known {
    Known { name, family, guarantees }
}

const CONCURRENT: &[Guarantee] = &[IteratorRemoval, ThreadSafety, ChangeInLoops];
const CONCURRENT_SORTED: &[Guarantee] = &[SortedOrder, IteratorRemoval, ThreadSafety, ChangeInLoops];

/// Those that compare keys in their own way, such as `IdentityHashMap`, have no stand-in and so no row.
const TABLE: &[Known] = &[
    known("util.ArrayList", List, &[Nulls, IteratorRemoval]),
    known("util.LinkedList", List, &[Nulls, IteratorRemoval]),
    known("util.Vector", List, &[Nulls, IteratorRemoval, ThreadSafety]),
    known("util.concurrent.CopyOnWriteArrayList", List, &[Nulls, ThreadSafety, ChangeInLoops]),
    known("util.ArrayDeque", Fifo, &[IteratorRemoval]),
    known("util.LinkedList", Fifo, &[Nulls, IteratorRemoval]),
    known("util.concurrent.ConcurrentLinkedQueue", Fifo, CONCURRENT),
    known("util.concurrent.ConcurrentLinkedDeque", Fifo, CONCURRENT),
    known("util.concurrent.ArrayBlockingQueue", Fifo, CONCURRENT),
    known("util.concurrent.LinkedBlockingQueue", Fifo, CONCURRENT),
    known("util.concurrent.LinkedBlockingDeque", Fifo, CONCURRENT),
    known("util.PriorityQueue", Priority, &[IteratorRemoval]),
    known("util.concurrent.PriorityBlockingQueue", Priority, CONCURRENT),
    known("util.HashSet", Set, &[Nulls, IteratorRemoval]),
    known("util.LinkedHashSet", Set, &[InsertionOrder, Nulls, IteratorRemoval]),
    known("util.TreeSet", Set, &[SortedOrder, IteratorRemoval]),
    known("util.concurrent.ConcurrentSkipListSet", Set, CONCURRENT_SORTED),
    known("util.concurrent.CopyOnWriteArraySet", Set, &[InsertionOrder, Nulls, ThreadSafety, ChangeInLoops]),
    known("util.HashMap", Map, &[Nulls, NullValues, IteratorRemoval]),
    known("util.LinkedHashMap", Map, &[InsertionOrder, Nulls, NullValues, IteratorRemoval]),
    known("util.TreeMap", Map, &[SortedOrder, NullValues, IteratorRemoval]),
    known("util.Hashtable", Map, &[IteratorRemoval, ThreadSafety]),
    known("util.concurrent.ConcurrentHashMap", Map, CONCURRENT),
    known("util.concurrent.ConcurrentSkipListMap", Map, CONCURRENT_SORTED),
    known("lang.StringBuilder", Text, &[]),
    known("lang.StringBuffer", Text, &[ThreadSafety]),
];

impl Known {
    /// A `LinkedList` is a list unless it is used as a queue.
    pub fn of(class: &ClassName, interface: &ClassName) -> Option<&'static Known> {
        let mut rows = TABLE.iter().filter(|row| class.as_str().strip_prefix("java.") == Some(row.name));
        if matches!(interface.as_str(), "java.util.Queue" | "java.util.Deque") { rows.next_back() } else { rows.next() }
    }

    pub fn class(&self) -> ClassName {
        ClassName::new(&format!("java.{}", self.name))
    }

    /// The others of its family.
    pub fn relatives(&self) -> impl Iterator<Item = &'static Known> {
        TABLE.iter().filter(|row| row.family == self.family && row.name != self.name)
    }

    pub fn is_sorted(&self) -> bool {
        self.guarantees.contains(&SortedOrder)
    }

    pub fn arguments(&self, descriptor: &str) -> Arguments {
        match descriptor {
            "(I)V" if self.family == Fifo && self.name.contains("Blocking") => Arguments::Bound,
            "(I)V" | "(IF)V" => Arguments::Hint,
            _ => Arguments::Other,
        }
    }

    pub fn contract_of(&self, replacement: &Known) -> Contract {
        let lost: Vec<_> =
            self.guarantees.iter().filter(|one| !replacement.guarantees.contains(one)).copied().collect();
        if lost.is_empty() { Contract::Kept } else { Contract::Weakened(lost) }
    }
}

impl Guarantee {
    /// What code that needs it meets without it, where that is always the same.
    pub fn symptom(self) -> Option<&'static str> {
        match self {
            Nulls | NullValues => Some("NullPointerException"),
            IteratorRemoval => Some("UnsupportedOperationException"),
            InsertionOrder | SortedOrder | ThreadSafety | ChangeInLoops => None,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            InsertionOrder => "insertion order",
            SortedOrder => "sorted order",
            Nulls => "null elements or keys",
            NullValues => "null values",
            ThreadSafety => "thread safety",
            IteratorRemoval => "changes through an iterator",
            ChangeInLoops => "changes during a loop",
        }
    }
}
