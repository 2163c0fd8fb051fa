//! Chooses which candidates are worth a test.

use std::collections::{BTreeMap, BTreeSet};

use super::Candidate;
use crate::generate::execute::Status;
use crate::generate::scope::Scope;
use crate::worker::GoalKind;

/// Keeps those that take a goal that none before them takes. Entering a method only to crash in it shows nothing.
pub fn each_adding<T>(scope: &Scope, mut all: Vec<T>, candidate: impl Fn(&T) -> &Candidate) -> Vec<T> {
    let mut taken = BTreeSet::new();
    all.retain(|one| {
        let Candidate { covered, status, .. } = candidate(one);
        let earns = |goal: &usize| *status != Status::Crashed || scope.goals[*goal].kind != GoalKind::Entry;
        let adds = covered.difference(&taken).any(earns);
        if adds {
            taken.extend(covered.iter().copied());
        }
        adds
    });
    all
}

/// Drops what others cover as well, but leaves each method one test of its own. Among equals, earlier ones win.
pub fn fewest<T>(scope: &Scope, mut all: Vec<T>, candidate: impl Fn(&T) -> &Candidate) -> Vec<T> {
    all.sort_by_key(|one| candidate(one).status);
    let mut all = each_adding(scope, all, &candidate);
    // A test that throws is no substitute for one that returns, so the two are counted apart.
    let mut takers: BTreeMap<(usize, Status), usize> = BTreeMap::new();
    for one in all.iter().map(&candidate) {
        one.covered.iter().for_each(|goal| *takers.entry((*goal, one.status)).or_default() += 1);
    }
    for index in (0..all.len()).rev() {
        let one = candidate(&all[index]);
        let count = |goal: usize| {
            let worst = if scope.is_mutant(goal) { Status::Crashed } else { one.status };
            takers.range((goal, Status::Returned)..=(goal, worst)).map(|(_, count)| count).sum::<usize>()
        };
        let tests_the_same = |other: &&Candidate| {
            let ops = one.sequence.act().value.op().zip(other.sequence.act().value.op());
            other.status <= one.status && ops.is_some_and(|(ours, theirs)| ours.is_same_member(theirs))
        };
        if one.covered.iter().all(|goal| count(*goal) > 1)
            && all.iter().map(&candidate).filter(tests_the_same).count() > 1
        {
            one.covered.iter().for_each(|goal| *takers.entry((*goal, one.status)).or_default() -= 1);
            all.remove(index);
        }
    }
    all
}
