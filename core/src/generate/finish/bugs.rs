//! Finds what looks like a bug, and gives each a small test that fails: crashes, and broken contracts.

use anyhow::Result;
use itertools::Itertools;

use super::contradictions::as_documented;
use super::{Candidate, Check, Ending, Expected, Finisher, Test};
use crate::generate::execute::{Hunt, Observation, Probe, Status};
use crate::generate::search::Found;
use crate::generate::sequence::{Literal, Sequence, Statement, Value, Var};
use crate::model::Primitive;

const MAX_CRASHES: usize = 10;
const MAX_PAIRS: usize = 400;
const OBJECT: &str = "Ljava/lang/Object;";

pub struct Bug {
    /// A phrase for the log.
    pub what: String,
    pub reproducer: Test,
}

/// Two objects of a class that says when they are equal.
struct Pair {
    sequence: Sequence,
    /// `a.equals(a)`, `a.equals(null)`, `a.equals(b)`, `b.equals(a)`, and whether their hash codes are equal.
    questions: [Value; 5],
    hashes: [Value; 2],
}

impl Finisher<'_, '_> {
    pub fn bugs(&mut self, found: &Found) -> Result<Vec<Bug>> {
        let mut bugs = self.crashes(found)?;
        bugs.extend(self.broken_equality(found)?);
        Ok(bugs)
    }

    fn crashes(&mut self, found: &Found) -> Result<Vec<Bug>> {
        let probes = found.crashes.iter().map(|sequence| (sequence.clone(), Vec::new(), Vec::new())).collect();
        let is_own = |one: &Candidate| {
            one.crash.is_some()
                && one.sequence.act().value.op().is_some_and(|op| self.catalog.is_in_family(&op.class.name))
        };
        // One fault shows in as many places as its argument has implementations.
        let fault = |one: &Candidate| match one.exception.starts_with("java.") {
            true => format!("{:?} {}", one.sequence.act().value.op(), one.exception.ends_with("BoundsException")),
            false => one.crash.clone().unwrap_or_default(),
        };
        let crashes = self.replay(probes, Hunt::FirstKiller)?.into_iter().flatten().filter(is_own);
        let crashes = crashes.sorted_by_key(|one| one.cost).unique_by(fault).take(MAX_CRASHES);
        let crashes = crashes.map(|crash| Candidate { covered: [].into(), ..crash }).collect();
        let bug = |run: Candidate| {
            let (ending, checks) = as_documented(&run).unwrap_or((Ending::Fails("does_not_crash"), Vec::new()));
            let what = run.crash.clone().unwrap_or_default();
            Bug { what, reproducer: Test { run, ending, checks, arguments: Vec::new() } }
        };
        Ok(self.shrink(crashes)?.into_iter().map(bug).collect())
    }

    fn broken_equality(&mut self, found: &Found) -> Result<Vec<Bug>> {
        let sequences = found.coverers.iter().filter(|sequence| sequence.is_plausible()).sorted_by_key(|one| one.len());
        let pairs = sequences.flat_map(|sequence| self.pairs(sequence)).take(MAX_PAIRS).collect_vec();
        let probes =
            pairs.iter().map(|pair| Probe { looks: pair.questions.to_vec(), ..Probe::of(pair.sequence.clone()) });
        let observed = self.executor.observe(&probes.collect_vec(), Hunt::Every)?;
        let sound = pairs.iter().zip(observed).filter_map(|(pair, seen)| {
            Some((pair, seen.filter(|seen| seen.is_steady && seen.status == Status::Returned)?))
        });
        let broken = sound
            .filter_map(|(pair, seen)| Some((pair, broken_rule(pair, &seen.looks)?)))
            .unique_by(|(_, (name, ..))| *name);
        let mut bugs = Vec::new();
        for (pair, (name, what, checks)) in broken.collect_vec() {
            let run =
                self.replay(vec![(pair.sequence.clone(), Vec::new(), Vec::new())], Hunt::FirstKiller)?.pop().flatten();
            let reproducer = |run| Test { run, ending: Ending::Fails(name), checks, arguments: Vec::new() };
            bugs.extend(run.map(|run| Bug { what: what.to_owned(), reproducer: reproducer(run) }));
        }
        Ok(bugs)
    }

    /// The sequence's own object with a twin, and with each twin that differs in one literal.
    fn pairs(&self, whole: &Sequence) -> Vec<Pair> {
        let equals_of = |one: &Statement| {
            self.catalog.op_on(&one.ty, "equals", OBJECT).filter(|op| self.catalog.is_in_family(&op.class.name))
        };
        let Some((end, equals)) = whole.statements.iter().enumerate().find_map(|(at, one)| Some((at, equals_of(one)?)))
        else {
            return Vec::new();
        };
        let mut sequence = whole.start(end + 1);
        let (length, one) = (sequence.len(), sequence.act().var);
        let other = sequence.repeat_start(length)(one);
        let hash = self.catalog.op_on(&equals.inputs[0], "hashCode", "");
        let same = self.catalog.jdk_op("java.util.Objects", "equals", &OBJECT.repeat(2), None);
        let Some((hash, same)) = hash.zip(same) else { return Vec::new() };
        let asks = |asked: Var, about: Value| Value::Call(equals.clone(), vec![Value::Var(asked), about]);
        let hashes = [one, other].map(|var| Value::Call(hash.clone(), vec![Value::Var(var)]));
        let questions = [
            asks(one, Value::Var(one)),
            asks(one, Value::Null),
            asks(one, Value::Var(other)),
            asks(other, Value::Var(one)),
            Value::Call(same, hashes.to_vec()),
        ];
        let places =
            sequence.places().into_iter().filter(|place| place.position.statement >= length && !place.is_sample());
        let changes =
            places.flat_map(|place| neighbours(place.value).into_iter().map(move |value| (place.position, value)));
        let variants = changes.map(|(position, value)| {
            let mut variant = sequence.clone();
            variant.set(position, Value::Literal(value));
            variant
        });
        let all = [sequence.clone()].into_iter().chain(variants);
        all.map(|sequence| Pair { sequence, questions: questions.clone(), hashes: hashes.clone() }).collect()
    }
}

fn neighbours(value: &Value) -> Vec<Literal> {
    match value {
        Value::Literal(Literal::Text(text)) => {
            vec![Literal::Text(text.to_uppercase()), Literal::Text(format!("{text}a"))]
        }
        Value::Literal(Literal::Integer(kind, number)) => vec![Literal::of(*kind, number + 1)],
        Value::Literal(Literal::Real(kind, number)) => vec![Literal::real(*kind, number + 1.0)],
        _ => Vec::new(),
    }
}

/// The name of its test, what is wrong, and the assertions that show it.
fn broken_rule(pair: &Pair, answers: &[Observation]) -> Option<(&'static str, &'static str, Vec<Check>)> {
    let [no, yes] = [0, 1].map(|truth| Observation::Literal(Literal::of(Primitive::Boolean, truth)));
    let check = |subject: &Value, expected| {
        Some(Check { subject: subject.clone(), ty: subject.op()?.result.clone(), expected, is_a_change: false })
    };
    let expects = |index: usize, answer: &Observation| check(&pair.questions[index], Expected::Is(answer.clone()));
    Some(if answers[0] == no {
        ("equals_itself", "an object does not equal itself", vec![expects(0, &yes)?])
    } else if answers[0] == yes && answers[1] != no {
        ("does_not_equal_null", "equals(null) does not return false", vec![expects(1, &no)?])
    } else if answers[2] == yes && answers[3] == no {
        ("equals_both_ways", "equals is not symmetric", vec![expects(2, &yes)?, expects(3, &yes)?])
    } else if answers[2] == yes && answers[4] == no {
        let same_hash = check(&pair.hashes[1], Expected::EqualTo(pair.hashes[0].clone()))?;
        (
            "has_one_hash_code_for_equal_objects",
            "equal objects have different hash codes",
            vec![expects(2, &yes)?, same_hash],
        )
    } else {
        return None;
    })
}
