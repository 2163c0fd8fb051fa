//! Matches phrases in a run of tokens. A pattern lists phrases separated by `|`, each of words separated by spaces.

use itertools::Itertools;

use super::tokens::Token;

pub const NEGATIONS: &str = "not|no|never|neither|nor";
pub const PREPOSITIONS: &str = "of|in|to|for|from|with|by|at|on|into|between|within|than|as|after|before";
/// They limit what stands near them, in ways that the grammar does not follow.
pub const HEDGES: &str = "unless|except|only|when|if|while|provided|but|although|however|may|might|depending|optional|\
                          optionally|possibly|usually|typically|generally|normally|probably|sometimes|assuming|until";

pub trait Words {
    /// What follows the first phrase that the tokens start with.
    fn after(&self, pattern: &str) -> Option<&[Token]>;
    /// What precedes the first phrase that the tokens end with.
    fn before(&self, pattern: &str) -> Option<&[Token]>;
    /// Without any leading phrases.
    fn skipping(&self, pattern: &str) -> &[Token];
    /// Without any trailing phrases.
    fn trimming(&self, pattern: &str) -> &[Token];
    fn are(&self, pattern: &str) -> bool;
    fn have(&self, pattern: &str) -> bool;
    /// The positions that lie in no brackets. A range such as `[0, 1)` counts as bracketed.
    fn outer_positions(&self) -> Vec<usize>;
    /// What stands before and after each phrase that lies in no brackets.
    fn cuts(&self, pattern: &str) -> Vec<(&[Token], &[Token])>;
    /// The non-empty pieces between such phrases.
    fn pieces(&self, pattern: &str) -> Vec<&[Token]>;
    /// The end of the longest start, up to such a phrase, that `read` understands. Else that of the shortest.
    fn longest_piece<T>(&self, pattern: &str, read: impl Fn(&[Token]) -> Option<T>) -> (usize, Option<T>);
    /// What stands before a closing remark in parentheses, and the remark.
    fn remark(&self) -> Option<(&[Token], &[Token])>;
    fn lower(&self) -> String;
}

impl Words for [Token] {
    fn after(&self, pattern: &str) -> Option<&[Token]> {
        pattern.split('|').find_map(|phrase| {
            phrase.split(' ').try_fold(self, |rest, word| {
                rest.split_first().filter(|(first, _)| first.lower == word).map(|(_, rest)| rest)
            })
        })
    }

    fn before(&self, pattern: &str) -> Option<&[Token]> {
        pattern.split('|').find_map(|phrase| {
            phrase.rsplit(' ').try_fold(self, |rest, word| {
                rest.split_last().filter(|(last, _)| last.lower == word).map(|(_, rest)| rest)
            })
        })
    }

    fn skipping(&self, pattern: &str) -> &[Token] {
        self.after(pattern).map_or(self, |rest| rest.skipping(pattern))
    }

    fn trimming(&self, pattern: &str) -> &[Token] {
        self.before(pattern).map_or(self, |rest| rest.trimming(pattern))
    }

    fn are(&self, pattern: &str) -> bool {
        pattern.split('|').any(|phrase| self.iter().map(|token| &*token.lower).eq(phrase.split(' ')))
    }

    fn have(&self, pattern: &str) -> bool {
        (0..self.len()).any(|start| self[start..].after(pattern).is_some())
    }

    fn outer_positions(&self) -> Vec<usize> {
        let mut depth = 0_usize;
        let is_outer = |token: &Token| {
            let was_outer = depth == 0;
            depth = (depth + usize::from(token.is("(|["))).saturating_sub(usize::from(token.is(")|]")));
            was_outer
        };
        self.iter().positions(is_outer).collect()
    }

    fn cuts(&self, pattern: &str) -> Vec<(&[Token], &[Token])> {
        self.outer_positions().into_iter().filter_map(|at| Some((&self[..at], self[at..].after(pattern)?))).collect()
    }

    fn pieces(&self, pattern: &str) -> Vec<&[Token]> {
        let (first, rest) =
            self.cuts(pattern).first().map_or((self, Vec::new()), |(first, rest)| (first, rest.pieces(pattern)));
        [first].into_iter().filter(|piece| !piece.is_empty()).chain(rest).collect()
    }

    fn longest_piece<T>(&self, pattern: &str, read: impl Fn(&[Token]) -> Option<T>) -> (usize, Option<T>) {
        let cuts = self.cuts(pattern).into_iter().map(|(start, _)| start.len());
        let ends = cuts.filter(|end| *end > 0).chain([self.len()]).collect_vec();
        ends.iter().rev().find_map(|end| Some((*end, Some(read(&self[..*end])?)))).unwrap_or((ends[0], None))
    }

    fn remark(&self) -> Option<(&[Token], &[Token])> {
        let open = *self.outer_positions().last()?;
        let inner = self[open..].after("(")?.before(")")?;
        (open == 0 || !self[open].is_glued).then_some((&self[..open], inner))
    }

    fn lower(&self) -> String {
        self.iter().map(|token| &token.lower).join(" ")
    }
}
